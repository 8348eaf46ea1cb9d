#pragma once

#include "core/api.h"
#include "runtime/engine.h"

namespace molt::api {

void declare_files(auto& api) {
    api.module("files",
               "The game's own files, in its folder or zip. Paths are relative to it, and can't leave it.");

    api.reads("read(path) -> bytes", "A whole file, exactly as stored.",
              [](Engine& e, std::string_view path) {
                  e.top_level().uses_file(path);
                  return e.files().read(path);
              });
    api.template provided<Any(std::string_view)>(
        Effect::Declares, "data(path) -> value",
        "The value that a .lua file returns, or that any other holds as JSON. A save changes it in place.");
    api.reads("exists(path) -> exists", "Whether there is a file at `path`.",
              [](Engine& e, std::string_view path) {
                  e.top_level().uses_file(path);
                  return e.files().exists(path);
              });
    api.reads("list(folder) -> names",
              "The names in a folder (by default the game's), sorted. Those of folders end in \"/\".",
              [](Engine& e, std::optional<std::string_view> folder) {
                  return e.files().list(folder.value_or(""));
              });
}

} // namespace molt::api
