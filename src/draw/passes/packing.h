#pragma once

// From a script's values to the bytes that a shader reads.

#include "core/value.h"
#include "gpu/shaders/shader_code.h"

namespace molt {

/// A value that doesn't suit its place. `problem` reads on from the place's name: "must be 3 numbers, not
/// nil".
struct Misfit {
    std::string problem;
    std::string path; ///< From the outermost value down to it: "[2].color".
};

/// Lays `value` out as `type` in `out`, whose size gives the length of an array that has no fixed one. What
/// the value leaves out of a struct or an array is left alone. A string is taken as bytes. Throws a `Misfit`.
void pack(Value value, const gpu::DataType& type, std::span<std::byte> out);

/// The number of items in `list` if it gives an array of vectors or matrices as bare numbers, or else 0.
[[nodiscard]] std::size_t flat_length(Value list, const gpu::DataType& array);

/// Adds all the numbers in `value`, through lists of lists, to `out`. Throws a `Misfit`.
void flatten(Value value, std::vector<double>& out);

/// Appends `numbers` to `out`, each as a `scalar`. Throws a `Misfit`.
void append_numbers(std::span<const double> numbers, gpu::Scalar scalar, std::string& out);

/// A colour in any of its forms, from 0 to 1; a list or a vector is taken as it is, however bright.
[[nodiscard]] std::optional<std::array<double, 4>> read_color(Value value);

/// Runs `body`, and adds `step` to the path of a `Misfit` that it throws.
void within(const auto& step, const auto& body) {
    try {
        body();
    } catch (Misfit& misfit) {
        if constexpr (std::is_integral_v<std::remove_cvref_t<decltype(step)>>)
            misfit.path.insert(0, "[" + std::to_string(step + 1) + "]");
        else
            misfit.path.insert(0, "." + std::string(step));
        throw;
    }
}

} // namespace molt
