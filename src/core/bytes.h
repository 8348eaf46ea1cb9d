#pragma once

#include <cstdint>
#include <string_view>

namespace molt {

/// The unsigned number held by `bytes`, which are at most four.
[[nodiscard]] inline std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
}

[[nodiscard]] inline std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<std::uint8_t>(bytes[i]);
    return value;
}

/// The bytes as C libraries want them.
[[nodiscard]] inline const std::uint8_t* unsigned_data(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

} // namespace molt
