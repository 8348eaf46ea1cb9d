#include "cli/flags.h"
#include "cli/play.h"
#include "cli/program.h"
#include "core/install.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "tools/api_docs.h"
#include "tools/doctor.h"
#include "tools/externs/externs.h"
#include "tools/new_game.h"
#include "tools/pack/pack.h"
#include "tools/pack/site.h"
#include "tools/testing/runner.h"

#include <CLI/CLI.hpp>
#include <cstdio>

namespace molt::cli {
namespace {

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

/// All that a packed game's program does.
int packed_main(const std::string& name, std::vector<std::string> words, PlayOptions options) {
    CLI::App app("A game made with Molt. What follows -- is for the game itself.", name);
    app.set_version_flag("--version", fmt("molt {}", version()));
    add_play_flags(app, options);
    if (const auto code = parse(app, std::move(words))) return *code;
    return run_packed(std::move(options));
}

int main(const std::string& name, std::vector<std::string> words) {
    const std::vector<std::string> all_words = words;
    PlayOptions options;
    options.engine.args = take_game_args(words);
    if (packed_folder()) return packed_main(name, std::move(words), std::move(options));

    CLI::App app("Molt, a game engine: edit a running game and it carries on.", "molt");
    app.set_version_flag("--version", fmt("molt {}", version()));
    app.require_subcommand(0, 1);

    std::string folder;
    CLI::App* make = app.add_subcommand("new", "Start a game");
    make->add_option("DIR", folder, "The folder to make it in")->required();
    const CLI::Option* in_haxe = make->add_flag("--haxe", "In Haxe, not Lua");

    CLI::App* play = app.add_subcommand("run", "Run a game; what follows -- is its molt.args");
    play->add_option(
        "PATH", options.path,
        "A folder or zip with main.lua, a .lua or .hxml file, or an RPG Maker game; by default this folder");
    add_play_flags(*play, options);
    add_rgss_flags(*play, options.launch);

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
    CLI::App* pack =
        app.add_subcommand("pack", "Make a game into a program or a web site that runs without Molt");
    pack->add_option("PATH", options.path, "The game, as for `run`; by default this folder");
    const CLI::Option* for_web = pack->add_flag("--web", "Make static files that play it in a browser");
    pack->add_option("-o,--output", output,
                     "The folder to make, or an archive that ends in .tar.gz, or with --web in .zip")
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
    reference->add_flag("--rgss", "That of RPG Maker games instead: as text, or with --json or --html")
        ->excludes("--lua");
    reference
        ->add_flag_callback(
            "--haxe", [&] { write_api = tools::api_as_haxe; }, "As Haxe's externs, in one module")
        ->excludes("--lua", "--json", "--html", "--rgss");
    const CLI::Option* as_package =
        reference->add_option("-o,--output", output, "Write Haxe's package molt into this class path instead")
            ->type_name("DIR")
            ->needs("--haxe");

    const CLI::App* doctor = app.add_subcommand("doctor", "Say what Molt finds on this machine");

    if (const auto code = parse(app, std::move(words))) return *code;

    if (*play && is_for_rgss(options)) become_rgss({all_words.begin() + 1, all_words.end()});
    if (*play && has_rgss_flags(options)) {
        Log().error(
            fmt("--rtp, --preload, --rgss and --placeholders are for RPG Maker games, and {} is not one",
                options.path));
        return wrong_command_line;
    }
    if (*play) return run(std::move(options));
    if (*show) return view(std::move(options));
    if (*test && !options.engine.args.empty()) {
        Log().error("`molt test` takes nothing after --; give a test its molt.args with the option args");
        return wrong_command_line;
    }
    if (*test) return tools::run_tests(tests) ? 0 : failed;
    if (*reference && reference->count("--rgss") > 0)
        become_rgss({"--api", reference->count("--json") > 0   ? "json"
                              : reference->count("--html") > 0 ? "html"
                                                               : "text"});
    if (*as_package) {
        for (const auto& [path, text] : tools::api_as_haxe_files(api::describe()))
            write_file(output / path, text);
        return 0;
    }
    if (*reference) return print(write_api(api::describe()));
    if (*make) {
        (*in_haxe ? tools::new_haxe_game : tools::new_game)(to_path(folder));
        Log().info(fmt("made a game in {0}; play and edit it with: molt run \"{0}\"", folder));
        return 0;
    }
    if (*for_web) {
        tools::pack_site(options.path, output, Log());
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
    return molt::cli::run_program(count, words, molt::cli::main);
}
