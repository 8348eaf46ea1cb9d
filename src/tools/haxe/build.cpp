#include "tools/haxe/build.h"

#include "core/stopwatch.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "files/temporary_folder.h"
#include "lua/generated.h"
#include "runtime/engine.h"
#include "tools/haxe/compiler.h"
#include "tools/haxe/messages.h"
#include "tools/haxe/sources.h"
#include "tools/haxe/temporaries.h"

#include <thread>
#include <utility>

namespace molt::tools::haxe {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds poll_period{4};
/// How often new files are looked for after an error, which may be that one is missing.
constexpr double scan_seconds = 0.2;

} // namespace

class Build::Worker {
public:
    explicit Worker(fs::path hxml) : hxml_(std::move(hxml)) {}
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { compiler_.cancel(); }

    void mount(Engine& engine) {
        if (!started_) {
            if (engine.watching()) sources_ = std::make_unique<Sources>();
            publish(engine.log());
            started_ = true;
            if (sources_) thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
        }
        engine.files().mount(folder_ / "game");
    }

    std::string compile(const Log& log) {
        project_ = {};
        try {
            read_project(hxml_, project_);
        } catch (const Error&) {
            look_at_sources();
            throw;
        }
        look_at_sources();
        const fs::path output = fs::absolute(folder_ / "output.lua");
        std::error_code ignored;
        fs::remove(output, ignored);
        std::vector<std::string> arguments = project_.arguments;
        arguments.insert(arguments.end(), {"--lua", to_utf8(output)});

        const auto [succeeded, said] =
            sources_ ? compiler_.ask_server(arguments, std::vector(stale_.begin(), stale_.end()))
                     : compiler_.run(arguments);
        const Messages messages = Messages::of(said, succeeded, hxml_.parent_path());
        if (!messages.remarks.empty() && messages.remarks != remarks_) log.warn(messages.remarks);
        remarks_ = messages.remarks;
        if (!messages.errors.empty()) throw Error(messages.errors);
        if (!succeeded || !fs::exists(output, ignored))
            fail("{}: the Haxe compiler, {}, made no Lua and gave no reason", to_utf8(hxml_.filename()),
                 to_utf8(find_compiler()));
        stale_.clear();
        return scope_temporaries(read_file(output));
    }

private:
    /// Returns whether any file is new or has gone.
    bool note_new_files() {
        const Sources::Paths paths = sources_->scan(project_);
        // The server doesn't know which modules a new one of these is for.
        if (std::ranges::any_of(paths, [](const fs::path& path) { return path.filename() == "import.hx"; }))
            compiler_.stop_server();
        return note_stale(paths);
    }

    bool note_stale(const Sources::Paths& paths) {
        stale_.insert(paths.begin(), paths.end());
        return !paths.empty();
    }

    void look_at_sources() {
        if (!sources_) return;
        note_new_files();
        note_stale(sources_->touched());
    }

    /// Writes the script that the engine runs. Each is numbered, so that it counts as a save.
    void publish(const Log& log) {
        std::string text, problem;
        try {
            text = compile(log);
        } catch (const Error& error) {
            problem = ScriptError::from(error).report();
        }
        due_ = sources_ && note_stale(sources_->touched());
        if (!problem.empty() && started_ && due_) return; // it may have met a file that was half written
        if (problem.empty() && text == lua_ && edited_.empty()) return;
        ++scripts_;
        write_file(folder_ / "game" / compiled_path,
                   problem.empty() ? header() + text
                                   : fmt("{} {}\n{}", lua::failed_header, scripts_, problem));
        if (problem.empty()) edited_.clear();
        lua_ = std::move(text);
    }

    [[nodiscard]] std::string header() const {
        std::string text(lua::generated_header);
        for (const fs::path& path : edited_.empty() ? Sources::Paths{hxml_} : edited_)
            if (const std::string name = to_utf8(path.lexically_relative(hxml_.parent_path()));
                name.find_first_of("\r\n") == std::string::npos)
                text += fmt("{}{}\n", lua::edited_header, name);
        return text + fmt("-- {}\n", scripts_);
    }

    void watch(const std::stop_token& stop) {
        // Only a fatal error may use the engine's log from another thread, and this outlives the engine.
        const Log log;
        for (Stopwatch since_scan; !stop.stop_requested(); std::this_thread::sleep_for(poll_period)) {
            try {
                if (lua_.empty() && since_scan.seconds() > scan_seconds) {
                    since_scan = {};
                    due_ = note_new_files() || due_;
                }
                for (const fs::path& path : sources_->saved()) {
                    stale_.insert(path);
                    edited_.insert(path);
                    due_ = true;
                }
                if (std::exchange(due_, false)) publish(log);
            } catch (const std::exception& error) {
                log.warn(fmt("{}: can't be compiled again: {}", to_utf8(hxml_.filename()), error.what()));
            }
        }
    }

    fs::path hxml_;
    Compiler compiler_;
    TemporaryFolder folder_{"haxe"};
    Project project_;
    std::unique_ptr<Sources> sources_; ///< Null unless watching.
    /// Since the last compile that succeeded: what the server must read again, and what has other content.
    Sources::Paths stale_, edited_;
    std::string lua_; ///< Of the latest script; empty if that is an error.
    std::string remarks_;
    int scripts_ = 0;
    bool started_ = false, due_ = false;
    std::jthread thread_;
};

Build::Build(fs::path hxml) : worker_(std::make_unique<Worker>(std::move(hxml))) {}
Build::~Build() = default;

void Build::mount(Engine& engine) {
    worker_->mount(engine);
}

std::string Build::compile(const Log& log) {
    return std::string(lua::generated_header) + worker_->compile(log);
}

} // namespace molt::tools::haxe
