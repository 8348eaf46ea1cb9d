#include "draw/passes/numbers.h"

#include <glm/gtc/packing.hpp>

namespace molt {
namespace {

constexpr double largest_half = 65504;

template <class T>
bool store_whole(double value, std::byte* out) {
    if (!(value >= std::numeric_limits<T>::min() && value <= std::numeric_limits<T>::max())) return false;
    const auto whole = static_cast<T>(value);
    if (whole != value) return false;
    std::memcpy(out, &whole, sizeof whole);
    return true;
}

template <class T>
T load(const std::byte* in) {
    T value;
    std::memcpy(&value, in, sizeof value);
    return value;
}

} // namespace

bool store_other_number(gpu::Scalar scalar, double value, std::byte* out) {
    switch (scalar) {
    case gpu::Scalar::I32: return store_whole<std::int32_t>(value, out);
    case gpu::Scalar::U32: return store_whole<std::uint32_t>(value, out);
    case gpu::Scalar::U16: return store_whole<std::uint16_t>(value, out);
    default:
        return std::abs(value) <= largest_half &&
               store_whole<std::uint16_t>(glm::packHalf1x16(static_cast<float>(value)), out);
    }
}

double load_number(gpu::Scalar scalar, const std::byte* in) {
    switch (scalar) {
    case gpu::Scalar::I32: return load<std::int32_t>(in);
    case gpu::Scalar::U32: return load<std::uint32_t>(in);
    case gpu::Scalar::U16: return load<std::uint16_t>(in);
    case gpu::Scalar::F16: return glm::unpackHalf1x16(load<std::uint16_t>(in));
    default: return load<float>(in);
    }
}

std::string_view range_of(gpu::Scalar scalar) {
    switch (scalar) {
    case gpu::Scalar::I32: return "a whole number that fits in 32 bits";
    case gpu::Scalar::U32: return "a whole number from 0 to 4294967295";
    case gpu::Scalar::U16: return "a whole number from 0 to 65535";
    case gpu::Scalar::F16: return "a number from -65504 to 65504";
    default: return "a finite number";
    }
}

} // namespace molt
