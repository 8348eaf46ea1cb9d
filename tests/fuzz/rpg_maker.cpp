// An RPG Maker game's archive, ini and Marshal data.

#include "files/rpg_maker.h"
#include "core/error.h"
#include "files/temporary_folder.h"
#include "rgss/dumps.h"
#include "rgss/files/ini.h"
#include "rgss/files/old_marshal.h"
#include "rgss/files/text.h"
#include "rgss/table.h"
#include "rgss/values.h"
#include "targets.h"

#include <fstream>

namespace molt::fuzz {
namespace {

void walk(const Source& source, const std::string& folder, std::size_t archive_size) {
    std::vector<std::string> names;
    source.list(folder, names);
    for (const std::string& name : names) {
        if (name == "/") continue; // a folder with no name, which `Paths` passes over too
        const bool is_folder = name.ends_with('/');
        const std::string path = (folder.empty() ? "" : folder + '/') + name.substr(0, name.find('/'));
        require(source.kind(path) != Source::Kind::Missing, "what is listed is there");
        if (is_folder)
            walk(source, path, archive_size);
        else
            require(source.read(path).size() < archive_size, "a file is a part of the archive");
    }
}

template <class Value>
void value_form(std::string_view bytes) {
    const auto value = rgss::make_value<Value>(rgss::load_numbers<decltype(Value::value)>("value", bytes));
    require(rgss::dump_numbers(value->value) == bytes, "a value is dumped as it was loaded");
    if constexpr (requires { value->bytes(); }) static_cast<void>(value->bytes());
}

void table_form(std::string_view bytes) {
    rgss::Table table;
    table.load(bytes);
    require(table.dump() == bytes, "a table is dumped as it was loaded");
    const auto [x, y, z] = table.sizes();
    const std::int16_t* last = table.find(x - 1, y - 1, z - 1);
    require(last ? bytes.ends_with(rgss::dump_numbers(*last)) : table.bytes() == 0, "its last item is there");
    table.resize(3, 2, 2);
}

} // namespace

void archive(std::string_view bytes) {
    static const TemporaryFolder folder("molt-fuzz");
    const std::filesystem::path file = folder / "Game.rgssad";
    std::filesystem::remove(file); // some file systems flush a file that is emptied and written again
    std::ofstream(file, std::ios::binary) << bytes;
    const std::unique_ptr<Source> source = open_rgss_archive(file);
    require_no_error("all of an archive that opens can be read", [&] { walk(*source, "", bytes.size()); });
}

void ini(std::string_view bytes) {
    rgss::Ini ini(bytes);
    for (const std::string& section : ini.sections())
        for (const std::string& key : ini.keys(section))
            require(rgss::is_utf8(key) && rgss::is_utf8(ini.get(section, key).value_or("\xff")),
                    "each key has a value, and both are UTF-8");
    ini.set("Game", "Title", "A title");
    require(ini.get("GAME", "title") == "A title", "what is set can be got");
    if (rgss::is_ascii(bytes))
        require(rgss::Ini(ini.bytes()).get("Game", "Title") == "A title", "what is set is written");
    ini.set("Game", "Title", std::nullopt);
    ini.set("Game", std::nullopt, std::nullopt);
    static_cast<void>(ini.bytes());
}

/// A class's initial and then what its `_load` is given, or else a whole Marshal stream.
void marshal(std::string_view bytes) {
    switch (bytes.empty() ? '\0' : bytes[0]) {
    case 'C': value_form<rgss::ColorValue>(bytes.substr(1)); return;
    case 'O': value_form<rgss::ToneValue>(bytes.substr(1)); return;
    case 'R': value_form<rgss::RectValue>(bytes.substr(1)); return;
    case 'T': table_form(bytes.substr(1)); return;
    default: break;
    }
    const std::optional<rgss::Remarshalled> marked = rgss::mark_as_utf8(bytes);
    if (!marked) fail("it is damaged");
    const auto alone = rgss::mark_as_utf8(bytes.substr(0, marked->taken));
    require(alone && alone->bytes == marked->bytes, "what follows an object makes no difference");
    require(!rgss::mark_as_utf8(bytes.substr(0, marked->taken - 1)), "a part of an object is none");
    const auto again = rgss::mark_as_utf8(marked->bytes);
    require(again && again->taken == marked->bytes.size(), "the result is one whole object");
}

} // namespace molt::fuzz
