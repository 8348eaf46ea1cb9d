#include "tools/new_game.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "tools/api_docs.h"
#include "tools/externs/externs.h"

namespace molt {

namespace embedded {
std::string_view new_main_lua();
std::string_view new_test_lua();
std::string_view new_luarc_json();
std::string_view new_Main_hx();
std::string_view new_editor_hxml();
std::string_view new_game_hxml();
std::string_view new_settings_json();
std::string_view new_haxe_test_lua();
} // namespace embedded

namespace {

using NewFiles = std::vector<std::pair<std::string, std::string_view>>;

void write_new(const std::filesystem::path& folder, const NewFiles& files) {
    if (folder.empty()) fail("the folder's name is empty; use \".\" for this one");
    for (const auto& [name, content] : files) {
        std::error_code ignored;
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / name, ignored)))
            fail("{} already exists, so nothing was written; choose another folder", to_utf8(folder / name));
    }
    for (const auto& [name, content] : files) write_file(folder / name, content);
}

} // namespace

void tools::new_game(const std::filesystem::path& folder) {
    const std::string stubs = api_as_lua(api::describe());
    write_new(folder, {{"main.lua", embedded::new_main_lua()},
                       {"tests/game.lua", embedded::new_test_lua()},
                       {"tests/.gitignore", "/failures/\n"},
                       {".luarc.json", embedded::new_luarc_json()},
                       {".molt/molt.lua", stubs}});
}

void tools::new_haxe_game(const std::filesystem::path& folder) {
    NewFiles files{{"game.hxml", embedded::new_game_hxml()},
                   {"src/Main.hx", embedded::new_Main_hx()},
                   {"tests/game.lua", embedded::new_haxe_test_lua()},
                   {"tests/.gitignore", "/failures/\n"},
                   {".vscode/settings.json", embedded::new_settings_json()},
                   {".molt/editor.hxml", embedded::new_editor_hxml()}};
    const auto externs = api_as_haxe_files(api::describe());
    for (const auto& [path, text] : externs) files.emplace_back(".molt/haxe/" + path, text);
    write_new(folder, files);
}

} // namespace molt
