#include "tools/pack/web_kit.h"

#include "core/error.h"
#include "core/install.h"
#include "core/utf8.h"
#include "files/disk.h"

namespace molt::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lean_name = "lean.wasm.gz", full_name = "full.wasm.gz",
                           script_name = "engine.js.gz", player_name = "player.js", page_name = "index.html",
                           licences_name = "licenses";

} // namespace

WebKit::WebKit() : folder_((module_folder() / "web").lexically_normal()) {
    std::error_code ignored;
    if (!fs::exists(folder_, ignored))
        fail("`molt pack --web` needs the web kit, which isn't built; scripts/build-web, in Molt's source, "
             "makes it, "
             "and it belongs in {}",
             to_utf8(folder_));
    for (const std::string_view name :
         {lean_name, full_name, script_name, player_name, page_name, licences_name})
        if (!fs::exists(folder_ / name, ignored))
            fail("the web kit in {} has no {}; scripts/build-web makes it anew", to_utf8(folder_), name);
}

Item WebKit::engine(bool full) const {
    return {folder_ / (full ? full_name : lean_name)};
}

Item WebKit::engine_script() const {
    return {folder_ / script_name};
}

Item WebKit::player() const {
    return {folder_ / player_name};
}

std::string WebKit::page() const {
    return read_file(folder_ / page_name);
}

Items WebKit::licences() const {
    Items items;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_ / licences_name))
        if (entry.is_regular_file())
            items[to_utf8(entry.path().lexically_relative(folder_))].source = entry.path();
    return items;
}

} // namespace molt::tools
