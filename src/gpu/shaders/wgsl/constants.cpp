#include "gpu/shaders/wgsl/constants.h"

#include "core/error.h"
#include "core/from_chars.h"
#include "core/scoped.h"
#include "gpu/shaders/strings.h"

namespace molt::gpu::wgsl {
namespace {

using Type = Value::Type;

constexpr int max_depth = 2500;
constexpr std::size_t max_work = 1 << 21; // steps taken, and numbers made or copied

Type type_named(std::string_view scalar) {
    if (scalar == "bool") return Type::Bool;
    return scalar.starts_with('f') ? Type::F32 : scalar.starts_with('i') ? Type::I32 : Type::U32;
}

Value literal(std::string_view text) {
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    const bool real = text.find_first_of(hex ? ".pP" : ".eE") != std::string_view::npos;
    if (hex) text.remove_prefix(2);
    Value value{real ? Type::AbstractFloat : Type::AbstractInt};
    const char* end = text.data() + text.size();
    const char* suffix = molt::from_chars(text.data(), text.data() + text.size(), value.number,
                                          hex ? std::chars_format::hex : std::chars_format::general)
                             .ptr;
    if (suffix == end) return value;
    return converted(value, *suffix == 'h' ? Type::F32 : type_named({suffix, end}));
}

std::size_t count_numbers(const Value& value) {
    std::size_t count = 1;
    for (const Value& part : value.parts) count += count_numbers(part);
    return count;
}

/// A scalar, vector or matrix from the numbers in `arguments`.
Value construct(const Shape& shape, const std::vector<Value>& arguments) {
    std::vector<Value> numbers;
    const auto gather = [&](const auto& self, const Value& value) -> void {
        if (value.parts.empty()) numbers.push_back(value);
        for (const Value& part : value.parts) self(self, part);
    };
    for (const Value& argument : arguments) gather(gather, argument);
    numbers.resize(std::size_t{shape.rows} * shape.columns,
                   numbers.size() == 1 ? Value(numbers[0]) : Value());
    const Type type =
        shape.scalar.empty() ? std::ranges::max(numbers, {}, &Value::type).type : type_named(shape.scalar);
    if (shape.rows == 1) return converted(numbers[0], type);
    Value matrix;
    for (auto first = numbers.begin(); first != numbers.end(); first += shape.rows)
        matrix.parts.push_back({.parts = {first, first + shape.rows}});
    return converted(shape.columns == 1 ? matrix.parts[0] : matrix, type);
}

} // namespace

std::optional<Shape> shape_of(const Syntax& syntax, const Expression& type) {
    const Expression& resolved = syntax.resolve(type);
    std::string_view name = resolved.text;
    if (syntax.find(name)) return std::nullopt;
    if (is_one_of(name, "f32 i32 u32 f16 bool f64 i64 u64")) return Shape{name};
    const auto is_size = [&](std::size_t at) {
        return at < name.size() && name[at] >= '2' && name[at] <= '4';
    };
    Shape shape;
    if (name.starts_with("vec") && is_size(3)) {
        shape.rows = name[3] - '0';
        name.remove_prefix(4);
    } else if (name.starts_with("mat") && is_size(3) && is_size(5) && name[4] == 'x') {
        shape.columns = name[3] - '0';
        shape.rows = name[5] - '0';
        name.remove_prefix(6);
    } else {
        return std::nullopt;
    }
    if (is_one_of(name, "f i u h"))
        shape.scalar = name == "f" ? "f32" : name == "i" ? "i32" : name == "u" ? "u32" : "f16";
    else if (!name.empty())
        return std::nullopt;
    else if (!resolved.templates.empty())
        shape.scalar = syntax.resolve(resolved.templates[0]).text;
    return shape;
}

std::uint32_t Constants::whole_number(const Expression& expression) {
    const Value value = evaluate(expression);
    if (!value.parts.empty() || !(value.number >= 0 && value.number < 0x1p32)) give_up(expression);
    return static_cast<std::uint32_t>(value.number);
}

std::optional<Value> Constants::value_of(const Expression& expression) try {
    const Scoped quiet(quiet_, true);
    return evaluate(expression);
} catch (const Error&) {
    return std::nullopt;
}

std::optional<std::uint32_t> Constants::attribute(const Declaration& declaration, std::string_view name) {
    const Attribute* found = declaration.find(name);
    if (!found || found->arguments.empty()) return std::nullopt;
    return whole_number(found->arguments[0]);
}

void Constants::give_up(const Expression& at) const {
    if (quiet_) throw Error("");
    syntax_.text().fail_at(at.text, fmt("can't work out the value of `{}` here; write the number", at.text));
}

Value Constants::counted(Value value, const Expression& at) {
    work_ += count_numbers(value);
    if (work_ > max_work) give_up(at);
    return value;
}

Value Constants::evaluate(const Expression& expression) {
    const Scoped deeper(depth_, depth_ + 1);
    if (depth_ > max_depth || ++work_ > max_work) give_up(expression);
    switch (expression.kind) {
    case Expression::Kind::Number: return literal(expression.text);
    case Expression::Kind::Name: return counted(constant(expression), expression);
    case Expression::Kind::Member: return member(expression);
    case Expression::Kind::Index:
        return part(evaluate(expression.operands[0]), evaluate(expression.operands[1]).number, expression);
    default: return call(expression);
    }
}

Value Constants::constant(const Expression& name) {
    if (name.text == "true" || name.text == "false") return {Type::Bool, name.text == "true" ? 1.0 : 0.0};
    const Declaration* found = syntax_.find(name.text);
    if (!found || found->kind != Declaration::Kind::Const || !found->value) give_up(name);
    if (const auto known = known_.find(found); known != known_.end()) return known->second;
    Value value = evaluate(*found->value);
    if (found->type) value = as_type(std::move(value), *found->type);
    return known_[found] = std::move(value);
}

Value Constants::part(const Value& whole, double index, const Expression& at) const {
    if (!(index >= 0 && index < static_cast<double>(whole.parts.size()))) give_up(at);
    return whole.parts[static_cast<std::size_t>(index)];
}

Value Constants::member(const Expression& expression) {
    const Value whole = evaluate(expression.operands[0]);
    if (whole.structure) {
        const auto& fields = whole.structure->fields;
        const auto index = std::ranges::find(fields, expression.text, &Declaration::name) - fields.begin();
        return part(whole, static_cast<double>(index), expression);
    }
    Value swizzled;
    for (const char letter : expression.text) {
        const std::size_t index = std::string_view("xyzwrgba").find(letter);
        if (index == std::string_view::npos) give_up(expression);
        swizzled.parts.push_back(
            counted(part(whole, static_cast<double>(index % 4), expression), expression));
    }
    return swizzled.parts.size() == 1 ? swizzled.parts[0] : swizzled;
}

Value Constants::call(const Expression& expression) {
    std::vector<Value> arguments;
    arguments.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) arguments.push_back(evaluate(operand));
    if (const auto shape = shape_of(syntax_, expression)) return construct(*shape, arguments);
    if (syntax_.find_struct(expression) || syntax_.resolve(expression).text == "array")
        return arguments.empty() ? zero(expression) : as_type({.parts = std::move(arguments)}, expression);
    std::optional<Value> result = compute(expression.text, arguments);
    if (!result) give_up(expression);
    return std::move(*result);
}

Value Constants::as_type(Value value, const Expression& type) {
    if (const auto shape = shape_of(syntax_, type))
        return shape->scalar.empty() ? value : converted(std::move(value), type_named(shape->scalar));
    value.structure = syntax_.find_struct(type);
    const std::vector<Expression>& templates = syntax_.resolve(type).templates;
    for (std::size_t i = 0; i < value.parts.size(); ++i) {
        if (value.structure && i < value.structure->fields.size())
            value.parts[i] = as_type(std::move(value.parts[i]), value.structure->fields[i].declared_type());
        else if (!templates.empty())
            value.parts[i] = as_type(std::move(value.parts[i]), templates[0]);
    }
    return value;
}

Value Constants::zero(const Expression& type) {
    const Scoped deeper(depth_, depth_ + 1);
    if (depth_ > max_depth) give_up(type);
    if (const auto shape = shape_of(syntax_, type)) return counted(construct(*shape, {}), type);
    Value value{.structure = syntax_.find_struct(type)};
    if (value.structure) {
        for (const Declaration& field : value.structure->fields)
            value.parts.push_back(zero(field.declared_type()));
    } else {
        const std::vector<Expression>& templates = syntax_.resolve(type).templates;
        if (templates.size() != 2) give_up(type);
        for (std::uint32_t n = whole_number(templates[1]); n > 0; --n)
            value.parts.push_back(zero(templates[0]));
    }
    return counted(std::move(value), type);
}

} // namespace molt::gpu::wgsl
