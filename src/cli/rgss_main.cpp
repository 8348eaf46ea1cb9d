#include "cli/flags.h"
#include "cli/program.h"
#include "core/utf8.h"
#include "rgss/runtime.h"
#include "ruby/vm.h"

namespace molt::cli {
namespace {

int main(const std::string& name, std::vector<std::string> words) {
    PlayOptions options;
    if (const auto code = parse_rgss_command(name, std::move(words), options)) return *code;
    rgss::Launch launch = options.launch;
    launch.folder = std::filesystem::absolute(to_path(options.path));
    if (launch.version == 0) launch.version = 3;

    Settings settings{.width = 544, .height = 416, .filter = gpu::Filter::Nearest};
    if (launch.version == 1)
        settings = {.width = 640, .height = 480, .filter = gpu::Filter::Nearest, .rate = 40};
    options.engine.files = launch.folder;
    options.engine.restartable = false;
    rgss::Runtime runtime(launch, settings, [&](rgss::Runtime::MakeGame make_game) {
        options.engine.make_game = std::move(make_game);
        return std::make_unique<Engine>(engine_options(options, {}));
    });
    runtime.on_end = [&](bool last_word) {
        if (last_word) std::exit(runtime.engine().exit_code());
        save_capture(runtime.engine(), options);
        options.capture.clear();
    };
    const int code = ruby::run_scripts(runtime);
    save_capture(runtime.engine(), options);
    return code;
}

} // namespace
} // namespace molt::cli

int main(int count, char** words) {
    return molt::cli::run_program(count, words, molt::cli::main);
}
