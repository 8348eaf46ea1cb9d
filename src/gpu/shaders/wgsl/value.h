#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace molt::gpu::wgsl {

struct Declaration;

/// A constant: one number, or else the parts of a vector, matrix, array or struct.
struct Value {
    /// Of two operands, the result has the later type.
    enum class Type { Bool, AbstractInt, AbstractFloat, I32, U32, F32 };

    Type type = Type::AbstractInt;
    double number = 0;
    std::vector<Value> parts;
    const Declaration* structure = nullptr;
};

/// Every number in `value` as a `type`: rounded, truncated or wrapped.
[[nodiscard]] Value converted(Value value, Value::Type type);

/// The result of an operator or a built-in function, or nothing if it is not one that is known here.
[[nodiscard]] std::optional<Value> compute(std::string_view name, std::span<const Value> arguments);

} // namespace molt::gpu::wgsl
