#include "hosts/terminal/held_output.h"

#include "core/error.h"
#include "core/last_error.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <termios.h>

#include <cstdio>
#include <cstdlib>

namespace molt::terminal {
namespace {

constexpr std::array streams{STDOUT_FILENO, STDERR_FILENO};

bool same_terminal(int one, int other) {
    struct stat a{}, b{};
    if (!isatty(one) || fstat(one, &a) != 0 || fstat(other, &b) != 0) return false;
    // /dev/tty is another device than the one that it stands for.
    return a.st_rdev == b.st_rdev || (tcgetsid(one) >= 0 && tcgetsid(one) == tcgetsid(other));
}

Descriptor nameless_file() {
    // /tmp is often memory.
    for (const char* folder :
         std::array<const char*, 4>{std::getenv("TMPDIR"), "/var/tmp", "/tmp", "/dev/shm"}) {
        if (!folder) continue;
        std::string path = std::string(folder) + "/molt-XXXXXX";
        Descriptor file(mkostemp(path.data(), O_APPEND | O_CLOEXEC));
        if (!file) continue;
        unlink(path.c_str());
        return file;
    }
    fail("can't make a file to hold what the game prints ({}); set TMPDIR to a folder that can be written",
         last_error());
}

bool write_all(int to, const char* bytes, ssize_t count) {
    while (count > 0) {
        const ssize_t written = write(to, bytes, static_cast<std::size_t>(count));
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        bytes += written;
        count -= written;
    }
    return true;
}

} // namespace

HeldOutput::HeldOutput(int terminal) {
    for (std::size_t i = 0; i < streams.size(); ++i)
        if (same_terminal(streams.at(i), terminal))
            originals_.at(i) = Descriptor(fcntl(streams.at(i), F_DUPFD_CLOEXEC, 3));
    if (originals_[0] || originals_[1]) file_ = nameless_file();
}

void HeldOutput::hold() {
    std::fflush(stdout);
    for (std::size_t i = 0; i < streams.size(); ++i)
        if (originals_.at(i)) dup2(file_.get(), streams.at(i));
}

void HeldOutput::release() {
    if (!file_) return;
    const int to = originals_[originals_[0] ? 0 : 1].get();
    std::array<char, 4096> chunk{};
    off_t done = 0;
    const auto copy = [&](off_t end) {
        for (ssize_t count = 0; done < end; done += count) {
            count = pread(file_.get(), chunk.data(), chunk.size(), done);
            if (count <= 0 || !write_all(to, chunk.data(), count)) return;
        }
    };
    // The bulk goes first, so that what another thread prints meanwhile comes after it.
    copy(lseek(file_.get(), 0, SEEK_END));
    for (std::size_t i = 0; i < streams.size(); ++i)
        if (originals_[i]) dup2(originals_[i].get(), streams[i]);
    copy(lseek(file_.get(), 0, SEEK_END));
    std::ignore = ftruncate(file_.get(), 0);
}

} // namespace molt::terminal
