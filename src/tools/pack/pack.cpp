#include "tools/pack/pack.h"

#include "core/error.h"
#include "core/utf8.h"
#include "tools/pack/game_zip.h"
#include "tools/pack/interruption.h"
#include "tools/pack/kit.h"

#include <algorithm>

namespace molt::tools {
namespace {

namespace fs = std::filesystem;

/// The game's name, unless a shell or something else in the pack would be confused by that.
std::string program_name(const std::string& game) {
    std::string name = game.substr(std::min(game.find_first_not_of(".-"), game.size()));
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == '/'; }, '_');
    if (name.empty()) return "game";
    return name == "lib" || name == "licenses" || name == packed_zip_name ? name + "-game" : name;
}

} // namespace

void pack(GameLocation game, const fs::path& output, const Log& log) {
    const Interruption interruption;
    const Kit kit;
    Output out(output, Output::Kind::Program);
    const std::string program = program_name(game.name);
    const auto convert = [](const Files& files, Items& items) { add_precompiled_slang(files, items); };
    const GameZip zip = zip_game(std::move(game), out, convert, log);

    Items items = kit.gather(program, zip.modules, log);
    items[std::string(packed_zip_name)].source = zip.file;
    const std::uintmax_t bytes = out.publish(std::move(items), program);

    std::string listed;
    for (const std::string& module : zip.modules) listed += (listed.empty() ? "" : ", ") + module;
    log.info(fmt("packed {} into {}: {:.1f} MB; modules: {}", program, to_utf8(output),
                 static_cast<double>(bytes) / 1e6, listed.empty() ? "none" : listed));
}

} // namespace molt::tools
