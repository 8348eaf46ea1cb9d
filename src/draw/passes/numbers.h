#pragma once

// Numbers as GPU memory holds them.

#include "gpu/shaders/shader_code.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <string_view>

namespace molt {

[[nodiscard]] constexpr std::uint32_t size_of(gpu::Scalar scalar) {
    return scalar == gpu::Scalar::F16 || scalar == gpu::Scalar::U16 ? 2 : 4;
}

/// `store_number` for all but 32-bit floats.
[[nodiscard]] bool store_other_number(gpu::Scalar scalar, double value, std::byte* out);

/// False, with nothing written, if a `scalar` can't hold `value`.
[[nodiscard]] inline bool store_number(gpu::Scalar scalar, double value, std::byte* out) {
    if (scalar != gpu::Scalar::F32) return store_other_number(scalar, value, out);
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) return false;
    const auto narrow = static_cast<float>(value);
    std::memcpy(out, &narrow, sizeof narrow);
    return true;
}

[[nodiscard]] double load_number(gpu::Scalar scalar, const std::byte* in);

/// What a `scalar` can hold: "a whole number from 0 to 65535".
[[nodiscard]] std::string_view range_of(gpu::Scalar scalar);

} // namespace molt
