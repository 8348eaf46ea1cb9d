#include "cli/flags.h"

#include "cli/program.h"
#include "core/install.h"
#include "core/suggest.h"
#include "core/utf8.h"

#include <CLI/CLI.hpp>
#include <charconv>

namespace molt::cli {
namespace {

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

} // namespace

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

void add_rgss_flags(CLI::App& command, rgss::Launch& launch) {
    CLI::App& group = *command.add_option_group("RPG Maker");
    group
        .add_option("--rtp", launch.rtp,
                    "A folder to look in for the files that the game lacks; may be repeated")
        ->type_name("DIR")
        ->allow_extra_args(false);
    group
        .add_option("--preload", launch.preload,
                    "A Ruby file to run before the game's scripts; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    add_file(group, "--script", "A Ruby file to run instead of them", launch.script);
    group.add_option("--rgss", launch.version, "1 for XP, 2 for VX or 3 for VX Ace; by default the game's")
        ->type_name("N")
        ->check(CLI::Range(1, 3).description(""));
    group.add_flag("--placeholders", launch.placeholders, "Warn of a missing image or sound, and carry on");
}

std::vector<std::string> take_game_args(std::vector<std::string>& words) {
    const auto dashes = std::ranges::find(words, "--");
    if (dashes == words.end()) return {};
    std::vector<std::string> args(dashes + 1, words.end());
    words.erase(dashes, words.end());
    return args;
}

std::optional<int> parse(CLI::App& app, std::vector<std::string> words) try {
    std::ranges::reverse(words); // as CLI11 takes them
    app.parse(words);
    return std::nullopt;
} catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_command_line;
}

std::optional<int> parse_rgss_command(const std::string& name, std::vector<std::string> words,
                                      PlayOptions& options) {
    options.engine.args = take_game_args(words);
    CLI::App app("Plays a game made with RPG Maker XP, VX or VX Ace. What follows -- is its ARGV.", name);
    app.set_version_flag("--version", fmt("molt {}", version()));
    app.add_option("PATH", options.path, "The game's folder; by default this one");
    add_play_flags(app, options);
    add_rgss_flags(app, options.launch);
    return parse(app, std::move(words));
}

} // namespace molt::cli
