#include "gpu/shaders/slang/slangc.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/install.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "files/temporary_folder.h"
#include "gpu/shaders/strings.h"

#include <SDL3/SDL_process.h>
#include <SDL3/SDL_timer.h>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace molt::gpu::slang {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr std::string_view program_name = "slangc.exe";
#else
constexpr std::string_view program_name = "slangc";
#endif

constexpr std::array flags{
    "-target",
    "wgsl",
    "-lang",
    "slang",
    "-matrix-layout-column-major",
    "-preserve-params", // a parameter can be bound while nothing reads it
    "-line-directive-mode",
    "standard", //
    "-enable-machine-readable-diagnostics",
    "-output-includes",
    "-g1", // without it, slangc crashes on passing an element of a uniform float array to a function
};

std::string_view variable(const char* name) {
    const char* value = SDL_getenv_unsafe(name);
    return value ? value : "";
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// In the cache this is between the WGSL and the reflection.
constexpr std::string_view cache_divider = "\n\f\n";

/// One result for each of 256 files, which bounds the cache. A file starts with the key of what it holds.
class CacheSlot {
public:
    CacheSlot(const fs::path& program, const Sources& sources) {
        std::error_code ignored;
        std::uint64_t hash =
            stable_hash(fmt("{} {} {}", sources.main, fs::file_size(program, ignored),
                            fs::last_write_time(program, ignored).time_since_epoch().count()));
        for (const char* flag : flags) hash = stable_hash(flag, hash);
        for (const auto& [path, content] : sources.files)
            hash = stable_hash(content, stable_hash(fmt("{} {}", path, content.size()), hash));
        key_ = fmt("{:016x}\n", hash);
        fs::path folder = to_path(variable("XDG_CACHE_HOME"));
        if (!folder.is_absolute()) folder = to_path(variable("HOME")) / ".cache";
        if (folder.is_absolute()) file_ = folder / "molt" / "slang" / fmt("{:02x}", hash >> 32 & 0xff);
    }

    [[nodiscard]] std::optional<Output> read() const try {
        const std::string content = read_file(file_);
        if (!content.starts_with(key_) || !contains(content, cache_divider)) return std::nullopt;
        return Output{.wgsl = std::string(before(after(content, key_), cache_divider)),
                      .reflection = std::string(after(content, cache_divider))};
    } catch (const Error&) {
        return std::nullopt;
    }

    /// False if it can't, which costs only time.
    bool write(const Output& output) const try {
        if (!file_.empty())
            write_file(file_, key_ + output.wgsl + std::string(cache_divider) + output.reflection);
        return !file_.empty();
    } catch (const Error&) {
        return false;
    }

private:
    std::string key_;
    fs::path file_;
};

/// A few macros can make it take all that there is.
void limit_memory([[maybe_unused]] SDL_Process* process) {
#ifdef __linux__
    constexpr rlimit most{rlim_t{1} << 30, rlim_t{1} << 30};
    const Sint64 id =
        SDL_GetNumberProperty(SDL_GetProcessProperties(process), SDL_PROP_PROCESS_PID_NUMBER, 0);
    if (id > 0) prlimit(static_cast<pid_t>(id), RLIMIT_DATA, &most, nullptr);
#endif
}

/// Its output goes to files, which unlike pipes never fill. Returns its exit status.
int run(std::vector<const char*> arguments, const TemporaryFolder& folder, std::chrono::milliseconds limit) {
    using Stream = std::unique_ptr<SDL_IOStream, decltype(&SDL_CloseIO)>;
    const Stream out(SDL_IOFromFile(to_utf8(folder / "out").c_str(), "wb"), SDL_CloseIO);
    const Stream err(SDL_IOFromFile(to_utf8(folder / "err").c_str(), "wb"), SDL_CloseIO);
    arguments.push_back(nullptr);
    const SDL_PropertiesID how = SDL_CreateProperties();
    SDL_SetPointerProperty(how, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, static_cast<void*>(arguments.data()));
    SDL_SetNumberProperty(how, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
    SDL_SetPointerProperty(how, SDL_PROP_PROCESS_CREATE_STDOUT_POINTER, out.get());
    SDL_SetNumberProperty(how, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
    SDL_SetPointerProperty(how, SDL_PROP_PROCESS_CREATE_STDERR_POINTER, err.get());
    const std::unique_ptr<SDL_Process, decltype(&SDL_DestroyProcess)> process(
        SDL_CreateProcessWithProperties(how), SDL_DestroyProcess);
    SDL_DestroyProperties(how);
    if (!process) fail("can't run {}: {}", arguments[0], SDL_GetError());
    limit_memory(process.get());

    const auto deadline = std::chrono::steady_clock::now() + limit;
    int status = 0;
    while (!SDL_WaitProcess(process.get(), false, &status)) {
        if (std::chrono::steady_clock::now() > deadline) {
            SDL_KillProcess(process.get(), true);
            SDL_WaitProcess(process.get(), true, nullptr);
            fail("slangc was stopped after {} seconds", static_cast<double>(limit.count()) / 1000);
        }
        SDL_Delay(2);
    }
    return status;
}

/// slangc lists the files that it read. A macro can hide an import from `gather_sources`, but not from this.
void check_reads(std::string_view messages, const fs::path& root) {
    while (!messages.empty()) {
        const std::string_view line = take_line(messages), name = after(line, "include '");
        if (!contains(line, "note") || !name.ends_with('\'')) continue;
        std::error_code ignored;
        const fs::path file = fs::weakly_canonical(to_path(name.substr(0, name.size() - 1)), ignored);
        if (!to_utf8(file).starts_with(to_utf8(fs::canonical(root, ignored) / "")))
            fail("it imports or includes a file outside the game");
    }
}

} // namespace

fs::path find_slangc() {
    std::error_code ignored;
    if (const std::string_view chosen = variable("MOLT_SLANGC"); !chosen.empty()) {
        if (!is_file(to_path(chosen)))
            fail("Slang needs slangc, and MOLT_SLANGC names {}, which is no file", chosen);
        return fs::absolute(to_path(chosen), ignored);
    }
    if (fs::path own = module_folder() / "slang" / program_name; is_file(own)) return own;
    if (const auto found = find_on_path(program_name)) return *found;
    fail("Slang needs slangc, which is neither in {} nor on the PATH; scripts/build installs it, or "
         "MOLT_SLANGC "
         "can name one",
         to_utf8(module_folder() / "slang"));
}

Output run_slangc(const Sources& sources, std::chrono::milliseconds limit) {
    const fs::path program = find_slangc();
    const CacheSlot cache(program, sources);
    if (std::optional<Output> known = cache.read()) return std::move(*known);

    const TemporaryFolder folder("slangc");
    const fs::path root = folder / copy_folder;
    for (const auto& [path, content] : sources.files) write_file(root / to_path(path), content);
    const std::string command = to_utf8(program), search = to_utf8(root), input = search + sources.main;
    const std::string reflection = to_utf8(folder / "reflection");
    std::vector<const char*> arguments{command.c_str(), "-I", search.c_str(), "-reflection-json",
                                       reflection.c_str()};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    arguments.push_back(input.c_str());
    Output output{run(arguments, folder, limit), read_file(folder / "out"), read_file(folder / "err")};
    check_reads(output.messages, root);
    if (output.status != 0) return output;
    if (is_file(folder / "reflection")) output.reflection = read_file(folder / "reflection");
    cache.write(output);
    return output;
}

} // namespace molt::gpu::slang
