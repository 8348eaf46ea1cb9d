#pragma once

// From a flat list of numbers to the bytes that a shader reads.

#include "gpu/shaders/shader_code.h"

#include <span>

namespace molt::rgss {

/// How many numbers a value of that type has in all.
[[nodiscard]] std::size_t number_count(const gpu::DataType& type);

/// Lays out as many as there is room for. Throws at one that its place can't hold.
void pack_numbers(std::span<const double> numbers, const gpu::DataType& type, std::span<std::byte> out);

} // namespace molt::rgss
