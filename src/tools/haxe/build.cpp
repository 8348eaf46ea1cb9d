#include "tools/haxe/build.h"

#include "core/stopwatch.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "lua/generated.h"
#include "runtime/engine.h"
#include "tools/haxe/compiler.h"
#include "tools/haxe/messages.h"
#include "tools/haxe/sources.h"

#include <random>
#include <thread>

namespace molt::tools::haxe {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds poll_period{4};
/// How often new files are looked for. One matters at once only if it is what an error is about.
constexpr double scan_seconds = 2, failed_scan_seconds = 0.2;

class TemporaryFolder {
public:
    TemporaryFolder() {
        std::random_device random;
        std::error_code error;
        path_ =
            fs::absolute(fs::temp_directory_path(error) / fmt("molt-haxe-{:08x}{:08x}", random(), random()));
        if (error || !fs::create_directory(path_, error))
            fail("Haxe games are compiled into the temporary folder, which can't be used: {}",
                 error.message());
        fs::permissions(path_, fs::perms::owner_all, error);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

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
        engine.files().mount(folder_.path() / "game");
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
        const fs::path output = folder_.path() / "output.lua";
        std::error_code ignored;
        fs::remove(output, ignored);
        std::vector<std::string> arguments = project_.arguments;
        arguments.insert(arguments.end(), {"--lua", to_utf8(output)});

        const std::vector<fs::path> stale(stale_.begin(), stale_.end());
        stale_.clear();
        const auto [succeeded, said] =
            sources_ ? compiler_.ask_server(arguments, stale) : compiler_.run(arguments);
        const Messages messages = Messages::of(said, succeeded, hxml_.parent_path());
        if (!messages.remarks.empty() && messages.remarks != remarks_) log.warn(messages.remarks);
        remarks_ = messages.remarks;
        if (!messages.errors.empty()) throw Error(messages.errors);
        if (!succeeded || !fs::exists(output, ignored))
            fail("{}: the Haxe compiler, {}, made no Lua and gave no reason", to_utf8(hxml_.filename()),
                 to_utf8(find_compiler()));
        return read_file(output);
    }

private:
    void look_at_sources() {
        if (!sources_) return;
        note_new_files();
        stale_.merge(sources_->touched());
    }

    /// Returns whether there were any, or any have gone.
    bool note_new_files() {
        Sources::Paths differing = sources_->scan(project_);
        if (differing.empty()) return false;
        compiler_.stop_server(); // it would go on believing in what it found, or failed to find
        return true;
    }

    /// Writes the script that the engine runs.
    void publish(const Log& log) {
        std::string script;
        try {
            script = compile(log);
            script.insert(0, header());
            failed_ = false;
        } catch (const Error& error) {
            script = fmt("{}{}", lua::failed_header, ScriptError::from(error).report());
            failed_ = true;
        }
        if (sources_) stale_.merge(sources_->touched());
        if (failed_ && started_ && !stale_.empty()) return; // it may have met a file that was half written
        if (!failed_) edited_.clear();
        write_file(folder_.path() / "game" / compiled_path, script);
    }

    [[nodiscard]] std::string header() const {
        std::string text(lua::generated_header);
        for (const fs::path& path : edited_)
            if (const std::string name = to_utf8(path.lexically_relative(hxml_.parent_path()));
                name.find_first_of("\r\n") == std::string::npos)
                text += fmt("{}{}\n", lua::edited_header, name);
        return text;
    }

    void watch(const std::stop_token& stop) {
        // Only a fatal error may use the engine's log from another thread, and this outlives the engine.
        const Log log;
        for (Stopwatch since_scan; !stop.stop_requested(); std::this_thread::sleep_for(poll_period)) {
            try {
                for (const fs::path& path : sources_->saved()) {
                    stale_.insert(path);
                    edited_.insert(path);
                }
                bool due = !stale_.empty();
                if (since_scan.seconds() > (failed_ ? failed_scan_seconds : scan_seconds)) {
                    since_scan = {};
                    due = (note_new_files() && failed_) || due;
                }
                if (due) publish(log);
            } catch (const std::exception& error) {
                log.warn(fmt("{}: can't be compiled again: {}", to_utf8(hxml_.filename()), error.what()));
                stale_.clear();
            }
        }
    }

    fs::path hxml_;
    Compiler compiler_;
    TemporaryFolder folder_;
    Project project_;
    std::unique_ptr<Sources> sources_; ///< Null unless watching.
    Sources::Paths stale_;             ///< What the server must read again.
    Sources::Paths edited_;            ///< Since the last compile that succeeded.
    std::string remarks_;
    bool started_ = false, failed_ = false;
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
