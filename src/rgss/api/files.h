#pragma once

// What ruby/lib/ needs in order to run a game's scripts, and to give them files as Windows does.

#include "rgss/api/vocabulary.h"
#include "rgss/files/old_marshal.h"
#include "rgss/files/paths.h"
#include "rgss/files/project.h"
#include "rgss/files/text.h"
#include "rgss/memory.h"
#include "rgss/player.h"

namespace molt::rgss {

void declare_launch(auto& api) {
    api.reads("preload_paths() -> paths", "", [](Runtime& r) {
        return std::vector<std::string>(r.launch().preload.begin(), r.launch().preload.end());
    });
    api.reads("script_path() -> path", "Empty without --script.",
              [](Runtime& r) { return r.launch().script.string(); });
    api.reads("scripts_name() -> path", "",
              [](Runtime& r) { return scripts_of(r.launch(), r.part<Paths>().ini()); });
    api.reads("ini_name() -> name", "", [](Runtime& r) { return r.launch().ini; });
    api.reads("arguments() -> words", "", [](Runtime& r) { return r.part<Player>().arguments(); });
    api.acts("show_message(text)", "In a dialog, if there is a window.",
             [](Runtime& r, const std::string& text) {
                 if (const auto& show = r.part<Player>().show_message) show(text);
             });
    api.acts("abandon(code)", "Ends the process, with no say for the scripts.", [](Runtime& r, int code) {
        r.part<Player>().quit(code);
        r.on_end(true);
    });
    api.reads("memory() -> taken_and_limit", "In bytes.", [](Runtime& r) {
        return std::tuple(static_cast<std::int64_t>(MemoryShare::total(r)),
                          static_cast<std::int64_t>(MemoryShare::limit(r)));
    });
    api.acts("reset()", "", [](Runtime& r) { r.each_part([](Part& part) { part.reset(); }); });
}

void declare_ini(auto& api) {
    using Nil = std::monostate;
    api.reads("code_page() -> name", "Of the game's ini.",
              [](Runtime& r) { return std::string(r.part<Paths>().ini().code_page()); });
    api.reads("ini_value(bytes, section, key) -> text", "",
              [](Runtime&, const Bytes& file, const std::string& section, const std::string& key) {
                  return Ini(file.bytes).get(legible(section), legible(key));
              });
    api.reads("ini_names(bytes, section = nil) -> names", "Its sections, or the keys of one.",
              [](Runtime&, const Bytes& file, const std::optional<std::string>& section) {
                  return section ? Ini(file.bytes).keys(legible(*section)) : Ini(file.bytes).sections();
              });
    api.reads("ini_with(bytes, section, key, value) -> bytes", "Nil removes the key, or the section.",
              [](Runtime&, const Bytes& file, const std::string& section,
                 const std::variant<Nil, std::string>& key, const std::variant<Nil, std::string>& value) {
                  const auto given = [](const std::string* text) {
                      return text ? std::optional(legible(*text)) : std::nullopt;
                  };
                  Ini ini(file.bytes);
                  ini.set(legible(section), given(std::get_if<1>(&key)), given(std::get_if<1>(&value)));
                  return Bytes{ini.bytes()};
              });
}

void declare_files(auto& api) {
    api.module("Molt::Native");
    declare_launch(api);
    declare_ini(api);
    api.reads("on_disk(path) -> path", "As the disk spells it.",
              [](Runtime& r, const std::string& path) { return r.part<Paths>().disk().spelling(path); });
    api.reads("folded(name) -> key", "", [](Runtime&, const std::string& name) { return folded(name); });
    api.reads("legible(bytes) -> text", "", [](Runtime&, const Bytes& text) { return legible(text.bytes); });
    api.reads("read_data(path) -> bytes", "", [](Runtime& r, const std::string& path) {
        return Bytes{r.part<Paths>().read(path, Paths::Use::Data).value_or(Paths::File()).bytes};
    });
    api.acts("write_data(path, bytes)", "", [](Runtime& r, const std::string& path, const Bytes& content) {
        r.part<Paths>().write(path, content.bytes);
    });
    api.reads("mark_as_utf8(marshalled) -> bytes_and_length", "",
              [](Runtime&, const Bytes& data) -> std::optional<std::tuple<Bytes, std::int64_t>> {
                  std::optional<Remarshalled> marked = mark_as_utf8(data.bytes);
                  if (!marked) return std::nullopt;
                  return std::tuple(Bytes{std::move(marked->bytes)},
                                    static_cast<std::int64_t>(marked->taken));
              });
    api.reads("marshal_fault(marshalled) -> cause", "",
              [](Runtime&, const Bytes& data) { return marshal_fault(data.bytes); });
}

} // namespace molt::rgss
