// libc++ writes a number to a given precision with 100 KB of tables that don't compress. The web engines are
// linked with these in place of its two functions that use them, since printf gives the same digits.

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <string>

namespace molt {
namespace {

std::to_chars_result print(char* first, char* last, const char* pattern, double value, unsigned precision) {
    const auto digits = static_cast<int>(precision);
    const int length = std::snprintf(nullptr, 0, pattern, digits, value);
    if (length < 0 || length > last - first) return {last, std::errc::value_too_large};
    std::string text(static_cast<std::size_t>(length), '\0');
    std::snprintf(text.data(), text.size() + 1, pattern, digits, value);
    return {std::ranges::copy(text, first).out, std::errc()};
}

} // namespace

// NOLINTBEGIN(misc-use-internal-linkage): the linker calls them
std::to_chars_result
write_fixed(char* first, char* last, double value,
            unsigned precision) __asm__("__wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj");
std::to_chars_result
write_scientific(char* first, char* last, double value,
                 unsigned precision) __asm__("__wrap__ZNSt3__218__d2exp_buffered_nEPcS0_dj");

std::to_chars_result write_fixed(char* first, char* last, double value, unsigned precision) {
    return print(first, last, "%.*f", value, precision);
}

std::to_chars_result write_scientific(char* first, char* last, double value, unsigned precision) {
    return print(first, last, "%.*e", value, precision);
}
// NOLINTEND(misc-use-internal-linkage)

} // namespace molt
