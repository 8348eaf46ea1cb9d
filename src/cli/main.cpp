#include "cli/play.h"
#include "core/install.h"
#include "core/suggest.h"
#include "core/utf8.h"
#include "tools/api_docs.h"
#include "tools/doctor.h"
#include "tools/new_game.h"
#include "tools/pack/pack.h"
#include "tools/testing/runner.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace molt::cli {
namespace {

constexpr int failed = 1, wrong_command_line = 2;

template <class T>
std::optional<T> number(std::string_view text, T least, T most) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool good =
        error == std::errc() && end == text.data() + text.size() && value >= least && value <= most;
    return good ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> parse_frame(std::string_view text) {
    return number<std::int64_t>(text, 1, INT64_MAX);
}

std::optional<std::uint64_t> parse_seed(std::string_view text) {
    if (const auto value = number<std::int64_t>(text, INT64_MIN, -1))
        return static_cast<std::uint64_t>(*value);
    return number<std::uint64_t>(text, 0, UINT64_MAX);
}

std::optional<Size> parse_size(std::string_view text) {
    const std::size_t by = text.find_first_of("xX");
    if (by == std::string_view::npos) return std::nullopt;
    const auto width = number(text.substr(0, by), 1, max_image_side),
               height = number(text.substr(by + 1), 1, max_image_side);
    return width && height ? std::optional(Size{*width, *height}) : std::nullopt;
}

std::optional<gpu::Backend> parse_backend(std::string_view text) {
    const auto* found = std::ranges::find(gpu::backend_names, text);
    if (found == gpu::backend_names.end()) return std::nullopt;
    return static_cast<gpu::Backend>(found - gpu::backend_names.begin());
}

/// An option whose value `parse` reads, or refuses as not being what is `wanted`.
template <class T>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& label,
                        const std::string& help, std::optional<T>& into, auto parse,
                        const std::string& wanted) {
    const auto take = [=, &into](const CLI::results_t& given) {
        into = parse(given.back());
        if (!into) throw CLI::ValidationError(fmt("{} must be {}, not \"{}\"", name, wanted, given.back()));
        return true;
    };
    return command.add_option(name, CLI::callback_t(take), help)->type_name(label);
}

void add_file(CLI::App& command, const std::string& name, const std::string& help,
              std::filesystem::path& into) {
    const auto take = [name, &into](const CLI::results_t& given) {
        if (given.back().empty()) throw CLI::ValidationError(name + " needs the name of a file");
        into = to_path(given.back());
        return true;
    };
    command.add_option(name, CLI::callback_t(take), help)->type_name("FILE");
}

void add_backend(CLI::App& command, std::optional<gpu::Backend>& into) {
    add_parsed(command, "--backend", "NAME", "The graphics API: vulkan or gl", into, parse_backend,
               quoted_list(gpu::backend_names))
        ->envname("MOLT_BACKEND");
}

void add_test_flags(CLI::App& command, tools::TestRequest& request) {
    command.add_option("PATH", request.path,
                       "A game's folder, or one file in its tests/; by default this folder");
    command
        .add_option("--filter", request.filter,
                    "Run only the tests with this in their file's name or their own")
        ->type_name("TEXT");
    command.add_flag("--update", request.update, "Write the goldens that are missing or differ");
    command.add_flag("--verbose", request.verbose, "Show what passing tests print, too");
    add_file(command, "--junit", "Write the results as JUnit XML", request.junit);
    add_backend(command, request.backend);
}

void add_play_flags(CLI::App& command, PlayOptions& options) {
    EngineOptions& engine = options.engine;
    command.add_flag_callback(
        "--headless", [&] { engine.host = HostKind::Headless; },
        "Run with no window; needs no display or GPU");
    command
        .add_flag_callback(
            "--terminal", [&] { engine.host = HostKind::Terminal; },
            "Play in this terminal; needs no display")
        ->excludes("--headless");
    command
        .add_flag_callback(
            "--window", [&] { engine.host = HostKind::Window; },
            "Play in a window, whatever the game's `host` says")
        ->excludes("--headless", "--terminal");
    command.add_flag_callback(
        "--watch", [&] { engine.watch = true; },
        "Run in real time and apply edits; the default unless headless");
    command
        .add_flag_callback(
            "--no-watch", [&] { engine.watch = false; },
            "Ignore edits, and exit on an error; the default headless")
        ->excludes("--watch");
    add_parsed(command, "--frames", "N", "Exit after frame N", engine.last_frame, parse_frame,
               "a whole number from 1");
    command.add_option("--capture", options.capture, "Save the last frame as a PNG")->type_name("FILE");
    add_parsed(command, "--capture-frame", "N", "Capture frame N instead, and exit", options.capture_frame,
               parse_frame, "a whole number from 1")
        ->needs("--capture");
    add_parsed(command, "--size", "WxH", "The window's size in points", options.host.size, parse_size,
               fmt("like 1280x720, with sides from 1 to {}", max_image_side));
    add_parsed(
        command, "--pixel-ratio", "R", "Pixels a point", options.host.pixel_ratio,
        [](std::string_view text) { return number(text, 0.1f, 16.f); }, "a number from 0.1 to 16");
    add_backend(command, engine.backend);
    add_parsed(command, "--seed", "N", "Seeds math.random; by default 0 headless, and otherwise fresh",
               engine.seed, parse_seed, "a whole number");
    add_file(command, "--record", "Write all input to a replay, as text", engine.record);
    add_file(command, "--replay", "Take input from a replay, until it runs out", engine.replay);
    add_file(command, "--audio-out", "Write the sound as a WAV file, in step with game time",
             engine.audio_out);
    add_file(command, "--profile", "Write a Chrome trace, which Perfetto opens", engine.profile);
    command.parse_complete_callback([&] {
        if (options.capture_frame && engine.last_frame && *options.capture_frame > *engine.last_frame)
            throw CLI::ValidationError("--capture-frame is past --frames, so it would never be reached");
    });
}

/// A software rasteriser frees tens of megabytes after each frame and takes them again for the next.
/// Left to itself, glibc hands them back to the kernel, and a quarter of the frame goes on page faults.
void keep_freed_memory() {
#ifdef __GLIBC__
    constexpr int mebibyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 256 * mebibyte);
    mallopt(M_TOP_PAD, 64 * mebibyte);
#endif
}

int print(std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0
               ? 0
               : failed;
}

/// The exit code, if the command line is wrong or has been answered.
std::optional<int> parse(CLI::App& app, std::vector<std::string> words) try {
    std::ranges::reverse(words); // as CLI11 takes them
    app.parse(words);
    return std::nullopt;
} catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_command_line;
}

/// All that a packed game's program does.
int packed_main(const std::string& name, std::vector<std::string> words, PlayOptions options) {
    CLI::App app("A game made with Molt. What follows -- is for the game itself.", name);
    app.set_version_flag("--version", fmt("molt {}", version()));
    add_play_flags(app, options);
    if (const auto code = parse(app, std::move(words))) return *code;
    return run_packed(std::move(options));
}

int main(const std::string& name, std::vector<std::string> words) {
    PlayOptions options;
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
        options.engine.args.assign(dashes + 1, words.end());
        words.erase(dashes, words.end());
    }
    if (packed_folder()) return packed_main(name, std::move(words), std::move(options));

    CLI::App app("Molt, a game engine: edit a running game and it carries on.", "molt");
    app.set_version_flag("--version", fmt("molt {}", version()));
    app.require_subcommand(0, 1);

    std::string folder;
    CLI::App* make = app.add_subcommand("new", "Start a game");
    make->add_option("DIR", folder, "The folder to make it in")->required();

    CLI::App* play = app.add_subcommand("run", "Run a game; what follows -- is its molt.args");
    play->add_option("PATH", options.path,
                     "A folder or zip with main.lua, or a .lua file; by default this folder");
    add_play_flags(*play, options);

    CLI::App* show = app.add_subcommand("view", "Show an image, a model or a fragment shader, live");
    show->add_option("FILE", options.path,
                     "An image (PNG, JPEG, BMP, GIF, WebP, SVG), a model (glTF, GLB, OBJ) or a shader "
                     "(.frag, .glsl, .wgsl, .slang)")
        ->required();
    add_play_flags(*show, options);

    tools::TestRequest tests;
    CLI::App* test = app.add_subcommand("test", "Run a game's tests/*.lua, headless");
    add_test_flags(*test, tests);

    std::filesystem::path output;
    CLI::App* pack = app.add_subcommand("pack", "Make a game into a program that runs without Molt");
    pack->add_option("PATH", options.path, "The game, as for `run`; by default this folder");
    pack->add_option("-o,--output", output, "The folder to make, or an archive that ends in .tar.gz")
        ->type_name("OUT")
        ->required();

    auto write_api = tools::api_as_lua;
    CLI::App* reference = app.add_subcommand("api", "Print the script API");
    reference->add_flag_callback("--lua", [] {}, "As stubs for lua-language-server; the default");
    reference->add_flag_callback(
                 "--json", [&] { write_api = tools::api_as_json; }, "As data")
        ->excludes("--lua");
    reference->add_flag_callback(
                 "--html", [&] { write_api = tools::api_as_html; }, "As a reference page")
        ->excludes("--lua", "--json");

    const CLI::App* doctor = app.add_subcommand("doctor", "Say what Molt finds on this machine");

    if (const auto code = parse(app, std::move(words))) return *code;

    if (*play) return run(std::move(options));
    if (*show) return view(std::move(options));
    if (*test && !options.engine.args.empty()) {
        Log().error("`molt test` takes nothing after --; give a test its molt.args with the option args");
        return wrong_command_line;
    }
    if (*test) return tools::run_tests(tests) ? 0 : failed;
    if (*reference) return print(write_api(api::describe()));
    if (*make) {
        tools::new_game(to_path(folder));
        Log().info(fmt("made a game in {0}; play and edit it with: molt run \"{0}\"", folder));
        return 0;
    }
    if (*pack) {
        tools::pack(tools::locate_game(options.path), output, Log());
        return 0;
    }
    if (*doctor) {
        const tools::Diagnosis diagnosis = tools::diagnose();
        return print(diagnosis.report) == 0 && diagnosis.can_run_games ? 0 : failed;
    }
    std::fputs(app.help().c_str(), stderr);
    return wrong_command_line;
}

} // namespace
} // namespace molt::cli

int main(int count, char** words) {
    molt::cli::keep_freed_memory();
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ); // io.write too is flushed by line
    try {
        return molt::cli::main(words[0], {words + 1, words + count});
    } catch (const molt::ScriptError& error) {
        molt::Log().error(error.report());
    } catch (const std::exception& error) {
        molt::Log().error(error.what());
    }
    return molt::cli::failed;
}
