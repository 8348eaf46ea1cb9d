#pragma once

// What a WGSL module declares, as it is written. Every `string_view` points into its text.

#include "core/function_ref.h"
#include "gpu/shaders/shader_text.h"
#include "gpu/shaders/tokens.h"

#include <optional>
#include <span>
#include <unordered_map>

namespace molt::gpu::wgsl {

/// A value or a type: the grammar doesn't tell them apart.
struct Expression {
    enum class Kind { Number, Name, Call, Operator, Member, Index };

    Kind kind = Kind::Name;
    std::string_view text;             ///< The number, name, operator or member.
    std::vector<Expression> templates; ///< Between the angle brackets after a name.
    std::vector<Expression> operands;
};

struct Attribute {
    std::string_view name;
    std::string_view inside; ///< All that is between its brackets.
    std::vector<Expression> arguments;
};

/// Also a struct's member, and a function's parameter or result.
struct Declaration {
    enum class Kind { Field, Alias, Const, Override, Var, Struct, Function };

    Kind kind = Kind::Field;
    std::string_view name;
    std::vector<Attribute> attributes;
    std::vector<Expression> templates; ///< A variable's address space and access.
    std::optional<Expression> type, value;
    std::vector<Declaration> fields;  ///< Members or parameters.
    std::vector<Declaration> results; ///< None or one.
    std::span<const Token> body;

    /// `type`, for what always has one.
    [[nodiscard]] const Expression& declared_type() const;
    /// The attribute of that name, if it has one.
    [[nodiscard]] const Attribute* find(std::string_view attribute) const;
};

class Syntax {
public:
    /// Throws if it can make no sense of `tokens`. It takes more than WGSL allows.
    Syntax(const ShaderText& text, std::span<const Token> tokens);

    [[nodiscard]] const ShaderText& text() const { return text_; }
    [[nodiscard]] const std::vector<Declaration>& declarations() const { return declarations_; }
    [[nodiscard]] const Declaration* find(std::string_view name) const;

    /// What `type` stands for once aliases are followed.
    [[nodiscard]] const Expression& resolve(const Expression& type) const;
    /// Null unless `type` is a struct.
    [[nodiscard]] const Declaration* find_struct(const Expression& type) const;

private:
    const ShaderText& text_;
    std::vector<Declaration> declarations_;
    std::unordered_map<std::string_view, std::size_t> by_name_;
};

/// Visits the outermost expressions of a declaration and its parts, other than those in a function's body and
/// the words that some attributes take.
void for_each_expression(const Declaration& declaration, FunctionRef<void(const Expression&)> visit);

/// Reads the type that `tokens` start with. They are part of a list that ends in an `End`.
[[nodiscard]] Expression parse_type(const ShaderText& text, std::span<const Token> tokens);

} // namespace molt::gpu::wgsl
