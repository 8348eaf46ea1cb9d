#include "media/model/run_importer.h"

#include "core/error.h"
#include "core/stopwatch.h"

#include <SDL3/SDL_process.h>
#include <SDL3/SDL_timer.h>

#include <algorithm>

namespace molt::models {
namespace {

struct Message {
    Kind kind;
    std::string bytes;
};

/// A running importer, which ends with this object.
class Child {
public:
    Child(const std::vector<std::string>& command, double seconds) : seconds_(seconds) {
        std::vector<const char*> arguments(command.size() + 1);
        std::ranges::transform(command, arguments.begin(), &std::string::c_str);
        const SDL_PropertiesID options = SDL_CreateProperties();
        SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER,
                               static_cast<void*>(arguments.data()));
        SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER, SDL_PROCESS_STDIO_APP);
        SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
        SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_NULL);
        process_ = SDL_CreateProcessWithProperties(options);
        SDL_DestroyProperties(options);
        if (!process_)
            fail("models need Molt's importer, {}, which can't be run: {}", command[0], SDL_GetError());
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        SDL_KillProcess(process_, true);
        SDL_WaitProcess(process_, true, nullptr);
        SDL_DestroyProcess(process_);
    }

    void allow(double more_seconds) { seconds_ += more_seconds; }

    void send(Kind kind, std::string_view bytes) {
        const Header header{kind, static_cast<std::uint32_t>(bytes.size())};
        transfer(SDL_WriteIO, SDL_GetProcessInput(process_), reinterpret_cast<const char*>(&header),
                 sizeof header);
        transfer(SDL_WriteIO, SDL_GetProcessInput(process_), bytes.data(), bytes.size());
    }

    Message receive() {
        Header header{};
        transfer(SDL_ReadIO, SDL_GetProcessOutput(process_), reinterpret_cast<char*>(&header), sizeof header);
        if (header.kind != Kind::Read && header.kind != Kind::Failure && header.kind != Kind::Result)
            crashed();
        if (header.size > Model::max_bytes) crashed();
        std::string bytes(header.size, '\0');
        transfer(SDL_ReadIO, SDL_GetProcessOutput(process_), bytes.data(), bytes.size());
        return {header.kind, std::move(bytes)};
    }

private:
    /// SDL's pipes never block and can't be waited on, so this naps for longer the longer they are still.
    void transfer(auto move, SDL_IOStream* pipe, auto* bytes, std::size_t size) {
        constexpr Uint64 shortest_nap = 20'000, longest_nap = 1'000'000; // nanoseconds
        for (Uint64 nap = shortest_nap; size > 0;) {
            if (clock_.seconds() > seconds_)
                fail("the importer didn't finish in {:.0f} seconds; the file may be damaged", seconds_);
            const std::size_t moved = move(pipe, bytes, size);
            bytes += moved;
            size -= moved;
            if (moved > 0) {
                nap = shortest_nap;
                continue;
            }
            if (SDL_GetIOStatus(pipe) != SDL_IO_STATUS_NOT_READY) crashed();
            SDL_DelayNS(nap);
            nap = std::min(nap * 2, longest_nap);
        }
    }

    [[noreturn]] static void crashed() { fail("the importer crashed; the file is probably damaged"); }

    SDL_Process* process_ = nullptr;
    Stopwatch clock_;
    double seconds_;
};

Message answer(const std::string& path, ReadFile read_file) {
    try {
        std::string bytes = read_file(path);
        if (bytes.size() > Model::max_bytes) fail("{} is over {} MiB", path, Model::max_bytes >> 20);
        return {Kind::Content, std::move(bytes)};
    } catch (const Error& error) {
        return {Kind::Failure, error.what()};
    }
}

} // namespace

Imported run_importer(const std::vector<std::string>& command, ReadFile read_file, Patience patience) {
    Child child(command, patience.seconds);
    // Only so many bytes earn time, or an importer that asks over and over would never run out.
    std::size_t unpaid = Model::max_bytes;
    while (true) {
        const Message message = child.receive();
        if (message.kind == Kind::Result) return unpack(message.bytes);
        if (message.kind == Kind::Failure) throw Error(message.bytes);

        const Message reply = answer(message.bytes, read_file);
        const std::size_t paid = std::min(reply.bytes.size(), unpaid);
        unpaid -= paid;
        child.allow(patience.seconds_a_mebibyte * static_cast<double>(paid) / (1 << 20));
        child.send(reply.kind, reply.bytes);
    }
}

} // namespace molt::models
