#include "core/apart.h"

#include "core/error.h"

#ifdef __linux__

#include "core/memory.h"
#include "core/stopwatch.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <mutex>
#include <poll.h>
#include <shared_mutex>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace molt {
namespace {

enum class Kind : std::uint64_t { Question, Answer, Result, Failure };

struct Message {
    Kind kind;
    std::string bytes;
};

/// A fork copies the whole process, so this is one for all its engines.
std::shared_mutex forking;

/// What `process` has in memory, less files.
std::int64_t memory_of(pid_t process) {
    std::int64_t mapped = 0, resident = 0, shared = 0;
    std::ifstream(fmt("/proc/{}/statm", process)) >> mapped >> resident >> shared;
    return (resident - shared) * sysconf(_SC_PAGESIZE);
}

double seconds_of(pid_t process) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// A copy of the process and the line to it; or, within the copy, the line back.
class Copy {
public:
    Copy(std::string_view doing, Allowance allowance) : doing_(doing), allowance_(allowance) {
        const std::scoped_lock lock(forking); // which also keeps these sockets out of other copies
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
        // The copy leaves them blocked, since their handlers would act on the terminal or a script.
        sigset_t all, usual;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &usual);
        process_ = fork();
        if (!inside()) pthread_sigmask(SIG_SETMASK, &usual, nullptr);
        socket_ = ends[inside() ? 1 : 0];
        close(ends[inside() ? 0 : 1]);
    }
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy() {
        if (socket_ >= 0) close(socket_);
        if (process_ <= 0 || waitpid(process_, nullptr, WNOHANG) != 0) return;
        kill(process_, SIGKILL);
        while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

    [[nodiscard]] bool made() const { return process_ >= 0; }
    [[nodiscard]] bool inside() const { return process_ == 0; }

    void send(Kind kind, std::string_view bytes) {
        const std::array header{static_cast<std::uint64_t>(kind), std::uint64_t{bytes.size()}};
        transfer(::send, POLLOUT, reinterpret_cast<const char*>(header.data()), sizeof header);
        transfer(::send, POLLOUT, bytes.data(), bytes.size());
    }

    Message receive() {
        std::array<std::uint64_t, 2> header{};
        transfer(recv, POLLIN, reinterpret_cast<char*>(header.data()), sizeof header);
        check_memory(header[1]);
        Message message{static_cast<Kind>(header[0]), std::string(header[1], '\0')};
        transfer(recv, POLLIN, message.bytes.data(), message.bytes.size());
        return message;
    }

private:
    void transfer(auto move, short event, auto* bytes, std::size_t size) {
        constexpr int milliseconds_between_checks = 10;
        while (size > 0) {
            if (pollfd wanted{socket_, event, 0}; poll(&wanted, 1, milliseconds_between_checks) <= 0) {
                if (!inside()) check_allowance();
                continue;
            }
            const ssize_t moved = move(socket_, bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT);
            if (moved < 0 && (errno == EINTR || errno == EAGAIN)) continue;
            if (moved <= 0) fail("{} ran out of stack or memory, or crashed", doing_);
            bytes += moved;
            size -= static_cast<std::size_t>(moved);
        }
    }

    void check_allowance() {
        constexpr double slowest = 60; // real seconds to one of the processor's, beyond which it is stuck
        if (seconds_of(process_) > allowance_.seconds || clock_.seconds() > slowest * allowance_.seconds)
            fail("{} takes over {:.3g} seconds, which is the limit", doing_, allowance_.seconds);
        const std::int64_t grown = memory_of(process_) - memory_at_start_;
        if (grown <= most_grown_) return;
        if (static_cast<std::uint64_t>(grown) > allowance_.mebibytes << 20)
            fail("{} takes over {} MiB of memory, which is the limit", doing_, allowance_.mebibytes);
        check_memory(static_cast<std::uint64_t>(grown - std::exchange(most_grown_, grown)));
    }

    std::string_view doing_;
    Allowance allowance_;
    Stopwatch clock_;
    std::int64_t memory_at_start_ = memory_of(getpid()), most_grown_ = 0;
    pid_t process_ = -1;
    int socket_ = -1;
};

/// It ends with `_exit`, since all that is to be flushed or put back is the first process's.
[[noreturn]] void serve(Copy& copy, FunctionRef<std::string(Ask)> work) try {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGABRT, SIG_DFL); // which `abort` unblocks
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    if (const int nowhere = open("/dev/null", O_WRONLY); nowhere >= 0) dup2(nowhere, STDERR_FILENO);
    try {
        copy.send(Kind::Result, work([&](std::string_view question) {
                      copy.send(Kind::Question, question);
                      return copy.receive().bytes;
                  }));
    } catch (const Error& error) {
        copy.send(Kind::Failure, error.what());
    }
    _exit(0);
} catch (...) {
    _exit(1);
}

} // namespace

std::string run_apart(std::string_view doing, Allowance allowance, FunctionRef<std::string(Ask)> work,
                      Ask answer) {
    Copy copy(doing, allowance);
    if (!copy.made()) return work(answer);
    if (copy.inside()) serve(copy, work);
    while (true) {
        Message message = copy.receive();
        if (message.kind == Kind::Result) return std::move(message.bytes);
        if (message.kind == Kind::Failure) throw Error(message.bytes);
        copy.send(Kind::Answer, answer(message.bytes));
    }
}

void run_in_place(FunctionRef<void()> work) {
    const std::shared_lock lock(forking);
    work();
}

} // namespace molt

#else

std::string molt::run_apart(std::string_view /*doing*/, Allowance /*allowance*/,
                            FunctionRef<std::string(Ask)> work, Ask answer) {
    return work(answer);
}

void molt::run_in_place(FunctionRef<void()> work) {
    work();
}

#endif

std::string molt::run_apart(std::string_view doing, Allowance allowance, FunctionRef<std::string()> work) {
    return run_apart(
        doing, allowance, [&](Ask) { return work(); }, [](std::string_view) { return std::string(); });
}
