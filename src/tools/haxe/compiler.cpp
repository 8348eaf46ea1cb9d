#include "tools/haxe/compiler.h"

#include "core/error.h"
#include "core/install.h"
#include "core/utf8.h"
#include "gpu/shaders/strings.h"

#include <SDL3/SDL_process.h>
#include <SDL3/SDL_timer.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace molt::tools::haxe {
namespace {

namespace fs = std::filesystem;

/// A server's requests and replies start with their size, in this many bytes, the lowest first.
constexpr std::size_t size_bytes = 4;
constexpr std::size_t longest_reply = std::size_t{16} << 20;

std::string request_for(const std::vector<std::string>& arguments) {
    std::string request(size_bytes, '\0');
    for (const std::string& argument : arguments) request += argument + '\n';
    for (std::size_t i = 0; i < size_bytes; ++i)
        request[i] = static_cast<char>((request.size() - size_bytes) >> 8 * i);
    return request;
}

/// A line that is \2 says that it failed. One that starts with \1 was printed, with \1 for each line's end.
Compiler::Result read_reply(std::string_view reply) {
    Compiler::Result result{true};
    while (!reply.empty()) {
        const std::string_view line = gpu::take_line(reply);
        if (line.starts_with('\2'))
            result.succeeded = false;
        else
            result.messages += fmt("{}\n", line.substr(line.starts_with('\1') ? 1 : 0));
    }
    std::ranges::replace(result.messages, '\1', '\n');
    return result;
}

} // namespace

/// A running compiler, which ends with this object.
class Compiler::Process {
public:
    Process(const Compiler& owner, const std::vector<std::string>& arguments, bool server)
        : cancelled_(owner.cancelled_) {
        std::vector<const char*> words{owner.program_.c_str()};
        for (const std::string& argument : arguments) words.push_back(argument.c_str());
        words.push_back(nullptr);
        const SDL_PropertiesID options = SDL_CreateProperties();
        SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER,
                               static_cast<void*>(words.data()));
        if (server) { // it replies on stderr
            SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER, SDL_PROCESS_STDIO_APP);
            SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_NULL);
            SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_APP);
        } else {
            SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
            SDL_SetBooleanProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
        }
        process_ = SDL_CreateProcessWithProperties(options);
        SDL_DestroyProperties(options);
        if (!process_) fail("the Haxe compiler, {}, can't be run: {}", owner.program_, SDL_GetError());
        output_ = static_cast<SDL_IOStream*>(SDL_GetPointerProperty(
            SDL_GetProcessProperties(process_),
            server ? SDL_PROP_PROCESS_STDERR_POINTER : SDL_PROP_PROCESS_STDOUT_POINTER, nullptr));
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (!SDL_WaitProcess(process_, false, nullptr)) SDL_KillProcess(process_, true);
        SDL_WaitProcess(process_, true, nullptr);
        SDL_DestroyProcess(process_);
    }

    Result finish() {
        Result result{false, read(longest_reply)};
        int code = 1;
        if (!cancelled_ && result.messages.size() < longest_reply) SDL_WaitProcess(process_, true, &code);
        result.succeeded = code == 0;
        return result;
    }

    /// None if it has ended, or doesn't talk as a server does.
    std::optional<Result> ask(const std::vector<std::string>& arguments) {
        if (!write(request_for(arguments))) return std::nullopt;
        const std::string header = read(size_bytes);
        std::size_t size = 0;
        for (std::size_t i = 0; i < header.size(); ++i)
            size |= std::size_t{static_cast<unsigned char>(header[i])} << 8 * i;
        if (header.size() < size_bytes || size > longest_reply) return std::nullopt;
        const std::string reply = read(size);
        return reply.size() == size ? std::optional(read_reply(reply)) : std::nullopt;
    }

private:
    /// SDL's pipes never block and can't be waited on. Returns false if there is no more to wait for.
    bool nap(SDL_IOStream* pipe) const {
        constexpr Uint64 nanoseconds = 500'000;
        if (cancelled_ || SDL_GetIOStatus(pipe) != SDL_IO_STATUS_NOT_READY) return false;
        SDL_DelayNS(nanoseconds);
        return true;
    }

    /// Fewer bytes only if the output ends.
    std::string read(std::size_t size) {
        std::string bytes;
        std::array<char, 4096> block{};
        while (bytes.size() < size) {
            const std::size_t count =
                SDL_ReadIO(output_, block.data(), std::min(block.size(), size - bytes.size()));
            if (count == 0 && !nap(output_)) break;
            bytes.append(block.data(), count);
        }
        return bytes;
    }

    bool write(std::string_view bytes) {
        SDL_IOStream* input = SDL_GetProcessInput(process_);
        while (!bytes.empty()) {
            const std::size_t count = SDL_WriteIO(input, bytes.data(), bytes.size());
            if (count == 0 && !nap(input)) return false;
            bytes.remove_prefix(count);
        }
        return true;
    }

    const std::atomic<bool>& cancelled_;
    SDL_Process* process_ = nullptr;
    SDL_IOStream* output_ = nullptr;
};

fs::path find_compiler() {
    const char* named = SDL_getenv_unsafe("MOLT_HAXE");
    if (!named || !*named) {
        if (const auto found = find_on_path("haxe")) return *found;
        fail(
            "Haxe games need the Haxe compiler, 4.2 or later, and there is no `haxe` on the PATH; install it "
            "(https://haxe.org/download), or name it in MOLT_HAXE");
    }
    const fs::path path = to_path(named);
    if (const auto found = path.has_parent_path() ? std::nullopt : find_on_path(named)) return *found;
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
        fail("MOLT_HAXE names {} as the Haxe compiler, and there is no such program", named);
    return fs::absolute(path);
}

Compiler::Compiler() : program_(to_utf8(find_compiler())) {}
Compiler::~Compiler() = default;

Compiler::Result Compiler::run(const std::vector<std::string>& arguments) {
    return Process(*this, arguments, false).finish();
}

Compiler::Result Compiler::ask_server(const std::vector<std::string>& arguments,
                                      std::span<const fs::path> edited) {
    for (const fs::path& file : edited) {
        const nlohmann::json call{{"jsonrpc", "2.0"},
                                  {"id", 1},
                                  {"method", "server/invalidate"},
                                  {"params", {{"file", to_utf8(file)}}}};
        const std::string text = call.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        if (server_ && !server_->ask({"--display", text})) stop_server();
    }
    if (!server_)
        server_ = std::make_unique<Process>(*this, std::vector<std::string>{"--wait", "stdio"}, true);
    if (std::optional<Result> result = server_->ask(arguments)) return std::move(*result);
    stop_server(); // it has crashed, or this compiler has none
    return run(arguments);
}

void Compiler::stop_server() {
    server_.reset();
}

} // namespace molt::tools::haxe
