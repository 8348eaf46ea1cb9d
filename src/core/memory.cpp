#include "core/memory.h"

#include "core/error.h"

#ifdef __linux__

#include <algorithm>
#include <charconv>
#include <fstream>
#include <optional>
#include <sys/resource.h>

namespace molt {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
/// The system is asked again after so much, which keeps the asking to a small part of filling it.
constexpr std::uint64_t between_looks = 16 * mebibyte;
/// For all that goes unchecked, and for showing the error.
constexpr std::uint64_t kept_back = 128 * mebibyte;

thread_local std::uint64_t since_look = 0, promised = 0;

/// "" if there is no such file.
std::string text_of(const std::string& path) {
    std::string text;
    std::getline(std::ifstream(path), text, '\0');
    return text;
}

std::optional<std::uint64_t> number_after(std::string_view text, std::string_view label) {
    const std::size_t at = text.find(label);
    if (at == std::string_view::npos) return std::nullopt;
    text.remove_prefix(std::min(text.find_first_not_of(" \t", at + label.size()), text.size()));
    std::uint64_t number = 0;
    const bool read = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
    return read ? std::optional(number) : std::nullopt;
}

/// The lowest limit on this process's control group and those above it. `label` comes before its path.
std::uint64_t group_limit(std::string_view groups, std::string_view label, const std::string& folder,
                          std::string_view file) {
    std::uint64_t least = INT64_MAX;
    const std::size_t at = groups.find(label);
    if (at == std::string_view::npos) return least;
    std::string_view path = groups.substr(at + label.size());
    for (path = path.substr(0, path.find('\n'));; path = path.substr(0, path.rfind('/'))) {
        least =
            std::min(least, number_after(text_of(fmt("{}{}/{}", folder, path, file)), "").value_or(least));
        if (!path.starts_with('/')) return least;
    }
}

} // namespace

std::uint64_t spare_memory(const std::string& root) {
    const std::string machine = text_of(root + "/proc/meminfo"), own = text_of(root + "/proc/self/status"),
                      groups = '\n' + text_of(root + "/proc/self/cgroup"), folder = root + "/sys/fs/cgroup";
    const auto bytes = [](std::string_view text, std::string_view label) {
        return number_after(text, label).value_or(0) * 1024;
    };
    std::uint64_t spare = UINT64_MAX;
    const auto within = [&](std::uint64_t limit, std::uint64_t used) {
        spare = std::min(spare, limit - std::min(used, limit));
    };
    const std::uint64_t swap = bytes(machine, "SwapFree:");
    if (number_after(machine, "MemAvailable:")) within(bytes(machine, "MemAvailable:") + swap, 0);
    // A group's own count has cached files in it, which would make way.
    within(std::min(group_limit(groups, "\n0::", folder, "memory.max"),
                    group_limit(groups, ":memory:", folder + "/memory", "memory.limit_in_bytes")) +
               swap,
           bytes(own, "RssAnon:") + bytes(own, "RssShmem:"));
    if (rlimit limit{}; getrlimit(RLIMIT_DATA, &limit) == 0) within(limit.rlim_cur, bytes(own, "VmData:"));
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) within(limit.rlim_cur, bytes(own, "VmSize:"));
    return spare;
}

void check_memory(std::uint64_t bytes) {
    since_look += bytes;
    if (since_look < between_looks) return;
    std::uint64_t spare = spare_memory();
    spare -= std::min(spare, kept_back + promised);
    if (bytes > spare)
        fail("out of memory: this needs {} MiB more, and the system can spare {}",
             (bytes + mebibyte - 1) / mebibyte, spare / mebibyte);
    since_look = 0;
}

void promise_memory(std::uint64_t bytes) {
    check_memory(bytes);
    promised += bytes;
}

void settle_memory() {
    promised = 0;
}

} // namespace molt

#else

namespace molt {

std::uint64_t spare_memory(const std::string& /*root*/) {
    return UINT64_MAX;
}

void check_memory(std::uint64_t /*bytes*/) {}
void promise_memory(std::uint64_t /*bytes*/) {}
void settle_memory() {}

} // namespace molt

#endif
