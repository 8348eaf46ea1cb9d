#include "tools/new_game.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "tools/api_docs.h"

#include <array>

namespace molt {

namespace embedded {
std::string_view new_main_lua();
std::string_view new_test_lua();
std::string_view new_luarc_json();
} // namespace embedded

void tools::new_game(const std::filesystem::path& folder) {
    if (folder.empty()) fail("the folder's name is empty; use \".\" for this one");
    const std::string stubs = api_as_lua(api::describe());
    const std::array<std::pair<const char*, std::string_view>, 5> files{
        {{"main.lua", embedded::new_main_lua()},
         {"tests/game.lua", embedded::new_test_lua()},
         {"tests/.gitignore", "/failures/\n"},
         {".luarc.json", embedded::new_luarc_json()},
         {".molt/molt.lua", stubs}}};
    for (const auto& [name, content] : files) {
        std::error_code ignored;
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / name, ignored)))
            fail("{} already exists, so nothing was written; choose another folder", to_utf8(folder / name));
    }
    for (const auto& [name, content] : files) write_file(folder / name, content);
}

} // namespace molt
