#include "targets.h"

#include "core/error.h"

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace molt::fuzz {

[[gnu::section("__libfuzzer_extra_counters")]] std::array<std::uint8_t, 4096> extra_coverage;

bool Target::play(std::string_view bytes) const try {
    const std::vector<char> exact(bytes.begin(), bytes.end()); // with no zero after it to hide a long read
    run({exact.data(), exact.size()});
    return true;
} catch (const Error& error) {
    require(*error.what() != '\0', "a refusal has a message");
    return false;
}

void require(bool holds, std::string_view promise) {
    if (holds) return;
    std::fputs(fmt("a broken promise: {}\n", promise).c_str(), stderr);
    std::abort();
}

void require_no_error(std::string_view promise, FunctionRef<void()> steps) try {
    steps();
} catch (const Error& error) {
    require(false, fmt("{}, but: {}", promise, error.what()));
}

} // namespace molt::fuzz
