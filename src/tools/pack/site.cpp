#include "tools/pack/site.h"

#include "core/error.h"
#include "core/utf8.h"
#include "tools/pack/browser_media.h"
#include "tools/pack/game_zip.h"
#include "tools/pack/interruption.h"
#include "tools/pack/needs.h"
#include "tools/pack/site_page.h"
#include "tools/pack/web_kit.h"

namespace molt::tools {
namespace {

void refuse_glsl(const Items& items) {
    std::string listed;
    for (const auto& [path, item] : items)
        if (is_glsl_path(path)) listed += (listed.empty() ? "" : ", ") + path;
    if (!listed.empty()) fail("{}: GLSL doesn't run in a browser; write shaders in WGSL or Slang", listed);
}

void refuse_settings(const GameZip& zip) {
    if (zip.modules.contains("glsl"))
        fail("the setting modules has \"glsl\", and GLSL doesn't run in a browser; write shaders in WGSL or "
             "Slang");
    if (zip.settings.unsafe)
        fail("the setting unsafe is on, and a browser can't run programs or load C modules; turn it off");
}

} // namespace

void pack_site(const std::string& path, const std::filesystem::path& output, const Log& log) {
    if (is_rpg_maker_game(locate(path)))
        fail("{} is an RPG Maker game, and RGSS doesn't run in a browser; `molt run` plays it", path);
    const GameLocation game = locate_game(path);
    const Interruption interruption;
    const WebKit kit;
    Output out(output, Output::Kind::Site);

    bool full = false;
    const auto convert = [&](const Files& files, Items& items) {
        refuse_glsl(items);
        full = add_browser_media(files, items, log);
    };
    const GameZip zip = zip_game(game, out, convert, log);
    refuse_settings(zip);
    full = full || zip.modules.contains("physics");

    Items items = kit.licences();
    items[std::string(site_engine_name)] = kit.engine(full);
    items[std::string(site_script_name)] = kit.engine_script();
    items[std::string(site_player_name)] = kit.player();
    items[std::string(packed_zip_name)].source = zip.file;
    items["index.html"].content = fill_in_page(kit.page(), zip.settings.title, items);
    const std::uintmax_t bytes = out.publish(std::move(items));

    log.info(fmt("packed {} for the web into {}: {:.1f} MB; engine: {}", game.name, to_utf8(output),
                 static_cast<double>(bytes) / 1e6, full ? "full" : "lean"));
}

} // namespace molt::tools
