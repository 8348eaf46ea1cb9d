#include "core/from_chars.h"

#include <cctype>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <string>

namespace molt {

template <class T>
std::from_chars_result detail::read_real(const char* first, const char* last, T& value,
                                         std::chars_format format) {
    const std::from_chars_result invalid{first, std::errc::invalid_argument};
    const bool negative = first != last && *first == '-';
    const char* const digits = first + negative;
    // strtod would also take spaces, another sign, and "0x" in any format.
    if (digits == last || !(std::isalnum(static_cast<unsigned char>(*digits)) || *digits == '.'))
        return invalid;
    std::string text(digits, last);
    if (const std::size_t x = text.find_first_of("xX"); x != std::string::npos) text.resize(x);
    const bool named = text.find_first_of("iInN") == 0;
    const std::ptrdiff_t prefix = format == std::chars_format::hex && !named ? 2 : 0;
    if (prefix) text.insert(0, "0x");

    errno = 0;
    char* stop = nullptr;
    T found = 0;
    if constexpr (std::same_as<T, float>)
        found = std::strtof(text.c_str(), &stop);
    else
        found = std::strtod(text.c_str(), &stop);
    const std::ptrdiff_t length = stop - text.c_str() - prefix;
    if (length <= 0) return invalid;
    if (errno == ERANGE && (found == 0 || std::isinf(found)))
        return {digits + length, std::errc::result_out_of_range};
    value = negative ? -found : found;
    return {digits + length, std::errc()};
}

template std::from_chars_result detail::read_real(const char*, const char*, float&, std::chars_format);
template std::from_chars_result detail::read_real(const char*, const char*, double&, std::chars_format);

} // namespace molt
