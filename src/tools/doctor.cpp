#include "tools/doctor.h"

#include "core/error.h"
#include "core/install.h"
#include "core/log.h"
#include "core/math.h"
#include "core/utf8.h"
#include "draw/text/typesetter.h"
#include "files/data_folder.h"
#include "gpu/shaders/compiler.h"
#include "gpu/texture.h"
#include "hosts/hosts.h"
#include "media/image.h"
#include "media/model.h"
#include "media/sound.h"
#include "tools/haxe/compiler.h"
#include "tools/pack/web_kit.h"
#include "world/physics/solver.h"

#include <utility>

namespace molt::tools {
namespace {

using Lines = std::vector<std::string>;

std::string describe(const gpu::AdapterInfo& adapter) {
    return fmt("{}: {}{}{}{}", gpu::backend_names[static_cast<std::size_t>(adapter.backend)], adapter.name,
               adapter.driver.empty() ? "" : ", " + adapter.driver, adapter.software ? ", software" : "",
               adapter.fallback ? " (Molt's fallback)" : "");
}

Lines adapters() {
    Lines lines;
    for (const gpu::AdapterInfo& adapter : gpu::list_adapters()) lines.push_back(describe(adapter));
    return lines;
}

/// Sends a pixel to the default adapter and back.
Lines default_adapter() {
    gpu::Device device(gpu::choose_adapter(gpu::Backend::Auto, nullptr));
    const Pixels sent({1, 1}, Color::rgb(0x73e3c0));
    gpu::Texture texture(device, {sent.size});
    texture.write({0, 0, 1, 1}, std::as_bytes(std::span(sent.data)));
    if (texture.read() != sent) fail("{} gives back wrong pixels", device.adapter().info.name);
    return {describe(device.adapter().info)};
}

Lines cjk_fonts() {
    bool missing = false;
    const Log log([&](Log::Level, std::string_view) { missing = true; });
    Typesetter typesetter(log);
    static_cast<void>(typesetter.layout("あ漢", {&typesetter.sans(), 1}, {}));
    return {missing ? "none on this system; Japanese and Chinese text needs a font in the game" : "found"};
}

Lines find_program(std::string_view name, std::string_view purpose) {
    if (const auto program = find_on_path(name)) return {to_utf8(*program)};
    return {fmt("{} is not on the PATH; {}", name, purpose)};
}

} // namespace

Diagnosis diagnose() {
    Diagnosis result{fmt("Molt {}\n", version())};
    const auto check = [&](std::string_view topic, const auto& find) {
        Lines lines;
        bool worked = true;
        try {
            lines = find();
        } catch (const Error& error) {
            lines = {error.what()};
            worked = false;
        }
        if (lines.empty()) lines = {"none"};
        for (const std::string& line : lines)
            result.report += fmt("{:<16}{}\n", std::exchange(topic, ""), line);
        return worked;
    };
    // First, as in a game: the libraries that one driver loads can keep another from loading.
    result.can_run_games = check("Default adapter", default_adapter);
    check("Adapters", adapters);
    check("Display", [] { return Lines{window_system()}; });
    check("Terminal", [] { return Lines{terminal_summary()}; });
    check("Audio", audio_device_names);
    check("Gamepads", gamepad_names);
    check("SVG", [] { return Lines{svg_problem().empty() ? "ready" : svg_problem()}; });
    check("Sound files", [] {
        check_sound_module();
        return Lines{"ready"};
    });
    check("Models", [] {
        const std::string problem = model_problem();
        return Lines{problem.empty() ? "ready" : problem};
    });
    check("GLSL", [] {
        gpu::check_glsl_module();
        return Lines{"ready"};
    });
    check("Slang", [] { return Lines{gpu::slangc_path()}; });
    check("Haxe", [] {
        const std::string said = haxe::Compiler().run({"--version"}).messages;
        return Lines{fmt("{}, version {}", to_utf8(haxe::find_compiler()),
                         said.substr(0, said.find_first_of("\r\n")))};
    });
    check("Physics", [] {
        static_cast<void>(physics::solver::load().make_simulation());
        return Lines{"ready"};
    });
    check("Web kit", [] { return Lines{to_utf8(WebKit().folder())}; });
    check("CJK fonts", cjk_fonts);
    check("Editor support",
          [] { return find_program("lua-language-server", "an editor may bring its own"); });
    check("Data folders", [] { return Lines{to_utf8(DataFolder("game").root().parent_path())}; });
    return result;
}

} // namespace molt::tools
