#include "cli/program.h"

#include "core/log.h"
#include "runtime/script_error.h"

#include <cstdio>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace molt::cli {
namespace {

/// A software rasteriser frees tens of megabytes after each frame and takes them again for the next.
/// Left to itself, glibc hands them back to the kernel, and a quarter of the frame goes on page faults.
void keep_freed_memory() {
#ifdef __GLIBC__
    constexpr int mebibyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 256 * mebibyte);
    mallopt(M_TOP_PAD, 64 * mebibyte);
#endif
}

} // namespace

int print(std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0
               ? 0
               : failed;
}

int run_program(int count, char** words,
                int (*body)(const std::string& name, std::vector<std::string> words)) {
    keep_freed_memory();
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ); // io.write too is flushed by line
    try {
        return body(words[0], {words + 1, words + count});
    } catch (const ScriptError& error) {
        Log().error(error.report());
    } catch (const std::exception& error) {
        Log().error(error.what());
    }
    return failed;
}

} // namespace molt::cli
