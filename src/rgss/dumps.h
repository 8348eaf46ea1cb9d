#pragma once

// The bytes that RGSS's values give to Marshal: their numbers, one after another, in little-endian order.

#include "rgss/object.h"

#include <bit>
#include <cstring>

namespace molt::rgss {

static_assert(std::endian::native == std::endian::little);

[[noreturn]] inline void fail_dump(std::string_view class_name, const std::string& cause) {
    throw Failure(Failure::Kind::Argument, fmt("damaged {} in Marshal data: {}", class_name, cause));
}

template <class Numbers>
[[nodiscard]] std::string dump_numbers(const Numbers& numbers) {
    return {reinterpret_cast<const char*>(&numbers), sizeof numbers};
}

template <class Numbers>
[[nodiscard]] Numbers load_numbers(std::string_view class_name, std::string_view bytes) {
    Numbers numbers{};
    if (bytes.size() != sizeof numbers)
        fail_dump(class_name, fmt("it has {} bytes, and should have {}", bytes.size(), sizeof numbers));
    std::memcpy(static_cast<void*>(&numbers), bytes.data(), sizeof numbers);
    return numbers;
}

} // namespace molt::rgss
