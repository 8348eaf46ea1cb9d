#pragma once

#include <concepts>
#include <type_traits>

namespace molt {

/// The least multiple of `step` that isn't below `value`.
template <std::unsigned_integral T>
constexpr T round_up(T value, std::type_identity_t<T> step) {
    return (value + step - 1) / step * step;
}

} // namespace molt
