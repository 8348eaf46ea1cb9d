#pragma once

#include "gpu/shaders/wgsl/syntax.h"
#include "gpu/shaders/wgsl/value.h"

#include <cstdint>

namespace molt::gpu::wgsl {

/// A scalar, vector or matrix type.
struct Shape {
    std::string_view scalar; ///< "f32"; empty if a constructor leaves it to its arguments.
    std::uint32_t rows = 1, columns = 1;
};

[[nodiscard]] std::optional<Shape> shape_of(const Syntax& syntax, const Expression& type);

/// Works out the constant expressions in array sizes and attributes.
class Constants {
public:
    explicit Constants(const Syntax& syntax) : syntax_(syntax) {}

    [[nodiscard]] std::uint32_t whole_number(const Expression& expression);
    /// Nothing if it is not a constant that can be worked out here.
    [[nodiscard]] std::optional<Value> value_of(const Expression& expression);
    /// The argument of an attribute, if the declaration has it.
    [[nodiscard]] std::optional<std::uint32_t> attribute(const Declaration& declaration,
                                                         std::string_view name);

private:
    Value evaluate(const Expression& expression);
    Value constant(const Expression& name);
    Value call(const Expression& expression);
    Value member(const Expression& expression);
    Value zero(const Expression& type);
    Value as_type(Value value, const Expression& type);
    Value part(const Value& whole, double index, const Expression& at) const;
    /// Counts `value` against the limit on work, and returns it.
    Value counted(Value value, const Expression& at);
    [[noreturn]] void give_up(const Expression& at) const;

    const Syntax& syntax_;
    std::unordered_map<const Declaration*, Value> known_;
    int depth_ = 0;
    std::size_t work_ = 0;
    bool quiet_ = false; ///< No one will read the error, whose wording costs a reading of the file.
};

} // namespace molt::gpu::wgsl
