// WGSL's operators and built-in functions on constants: all that naga works out, and a few more.

#include "gpu/shaders/strings.h"
#include "gpu/shaders/wgsl/value.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace molt::gpu::wgsl {
namespace {

using Type = Value::Type;
using Numbers = std::array<double, 4>;

std::int64_t whole(double number) {
    return std::isnan(number) ? 0 : static_cast<std::int64_t>(std::clamp(number, -0x1p62, 0x1p62));
}

std::uint32_t bits(double number) {
    return static_cast<std::uint32_t>(whole(number));
}

template <class Byte>
double dot_of_bytes(Numbers x) {
    int sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum += static_cast<Byte>(bits(x[0]) >> shift) * static_cast<Byte>(bits(x[1]) >> shift);
    return sum;
}

double shifted(double number, double left) {
    return std::floor(number * std::exp2(left));
}

double reversed(double number) {
    std::uint32_t result = 0;
    for (int bit = 0; bit < 32; ++bit) result = result << 1 | (bits(number) >> bit & 1);
    return result;
}

double smoothstep(Numbers x) {
    const double t = std::clamp((x[2] - x[0]) / (x[1] - x[0]), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

struct Function {
    std::string_view name;
    std::size_t arity;
    double (*call)(Numbers);
};

// clang-format off
#define MOLT_FUNCTION(name, arity, result) Function{name, arity, [](Numbers x) { return static_cast<double>(result); }}
constexpr std::array exact_functions{
    MOLT_FUNCTION("-", 1, -x[0]),                      MOLT_FUNCTION("~", 1, ~whole(x[0])),
    MOLT_FUNCTION("+", 2, x[0] + x[1]),                MOLT_FUNCTION("-", 2, x[0] - x[1]),
    MOLT_FUNCTION("*", 2, x[0] * x[1]),                MOLT_FUNCTION("/", 2, x[0] / x[1]),
    MOLT_FUNCTION("%", 2, std::fmod(x[0], x[1])),      MOLT_FUNCTION("&", 2, whole(x[0]) & whole(x[1])),
    MOLT_FUNCTION("|", 2, whole(x[0]) | whole(x[1])),  MOLT_FUNCTION("^", 2, whole(x[0]) ^ whole(x[1])),
    MOLT_FUNCTION("<<", 2, shifted(x[0], x[1])),       MOLT_FUNCTION(">>", 2, shifted(x[0], -x[1])),
    MOLT_FUNCTION("abs", 1, std::abs(x[0])),           MOLT_FUNCTION("sign", 1, (x[0] > 0) - (x[0] < 0)),
    MOLT_FUNCTION("min", 2, std::min(x[0], x[1])),     MOLT_FUNCTION("max", 2, std::max(x[0], x[1])),
    MOLT_FUNCTION("clamp", 3, std::min(std::max(x[0], x[1]), x[2])),
    MOLT_FUNCTION("select", 3, x[2] != 0 ? x[1] : x[0]),
    MOLT_FUNCTION("countOneBits", 1, std::popcount(bits(x[0]))),
    MOLT_FUNCTION("countLeadingZeros", 1, std::countl_zero(bits(x[0]))),
    MOLT_FUNCTION("countTrailingZeros", 1, std::countr_zero(bits(x[0]))),
    MOLT_FUNCTION("firstLeadingBit", 1, 31 - std::countl_zero(x[0] < 0 ? ~bits(x[0]) : bits(x[0]))),
    MOLT_FUNCTION("firstTrailingBit", 1, x[0] == 0 ? -1 : std::countr_zero(bits(x[0]))),
    MOLT_FUNCTION("reverseBits", 1, reversed(x[0])),
    MOLT_FUNCTION("dot4U8Packed", 2, dot_of_bytes<std::uint8_t>(x)),
    MOLT_FUNCTION("dot4I8Packed", 2, dot_of_bytes<std::int8_t>(x)),
};
constexpr std::array tests{
    MOLT_FUNCTION("!", 1, x[0] == 0),                  MOLT_FUNCTION("==", 2, x[0] == x[1]),
    MOLT_FUNCTION("!=", 2, x[0] != x[1]),              MOLT_FUNCTION("<", 2, x[0] < x[1]),
    MOLT_FUNCTION(">", 2, x[0] > x[1]),                MOLT_FUNCTION("<=", 2, x[0] <= x[1]),
    MOLT_FUNCTION(">=", 2, x[0] >= x[1]),              MOLT_FUNCTION("&&", 2, x[0] != 0 && x[1] != 0),
    MOLT_FUNCTION("||", 2, x[0] != 0 || x[1] != 0),
};
constexpr std::array real_functions{
    MOLT_FUNCTION("ceil", 1, std::ceil(x[0])),         MOLT_FUNCTION("floor", 1, std::floor(x[0])),
    MOLT_FUNCTION("round", 1, std::nearbyint(x[0])),   MOLT_FUNCTION("trunc", 1, std::trunc(x[0])),
    MOLT_FUNCTION("fract", 1, x[0] - std::floor(x[0])),
    MOLT_FUNCTION("sqrt", 1, std::sqrt(x[0])),         MOLT_FUNCTION("inverseSqrt", 1, 1 / std::sqrt(x[0])),
    MOLT_FUNCTION("exp", 1, std::exp(x[0])),           MOLT_FUNCTION("exp2", 1, std::exp2(x[0])),
    MOLT_FUNCTION("log", 1, std::log(x[0])),           MOLT_FUNCTION("log2", 1, std::log2(x[0])),
    MOLT_FUNCTION("pow", 2, std::pow(x[0], x[1])),
    MOLT_FUNCTION("sin", 1, std::sin(x[0])),           MOLT_FUNCTION("asin", 1, std::asin(x[0])),
    MOLT_FUNCTION("cos", 1, std::cos(x[0])),           MOLT_FUNCTION("acos", 1, std::acos(x[0])),
    MOLT_FUNCTION("tan", 1, std::tan(x[0])),           MOLT_FUNCTION("atan", 1, std::atan(x[0])),
    MOLT_FUNCTION("sinh", 1, std::sinh(x[0])),         MOLT_FUNCTION("asinh", 1, std::asinh(x[0])),
    MOLT_FUNCTION("cosh", 1, std::cosh(x[0])),         MOLT_FUNCTION("acosh", 1, std::acosh(x[0])),
    MOLT_FUNCTION("tanh", 1, std::tanh(x[0])),         MOLT_FUNCTION("atanh", 1, std::atanh(x[0])),
    MOLT_FUNCTION("atan2", 2, std::atan2(x[0], x[1])), MOLT_FUNCTION("step", 2, x[0] <= x[1]),
    MOLT_FUNCTION("degrees", 1, x[0] * 180 / std::numbers::pi),
    MOLT_FUNCTION("radians", 1, x[0] * std::numbers::pi / 180),
    MOLT_FUNCTION("saturate", 1, std::clamp(x[0], 0.0, 1.0)),
    MOLT_FUNCTION("fma", 3, x[0] * x[1] + x[2]),       MOLT_FUNCTION("mix", 3, std::lerp(x[0], x[1], x[2])),
    MOLT_FUNCTION("smoothstep", 3, smoothstep(x)),
};
#undef MOLT_FUNCTION
// clang-format on

const Function* find(std::span<const Function> functions, std::string_view name, std::size_t arity) {
    const auto found = std::ranges::find_if(
        functions, [&](const Function& each) { return each.name == name && each.arity == arity; });
    return found == functions.end() ? nullptr : &*found;
}

std::optional<Value> apply_to_numbers(std::string_view name, std::span<const Value> arguments) {
    Numbers numbers{};
    Type type = Type::Bool;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        numbers[i] = arguments[i].number;
        if (i == 0 || !is_one_of(name, "<< >>")) type = std::max(type, arguments[i].type);
    }
    if (name == "dot4I8Packed") type = Type::I32;
    const auto result = [&](const Function* function, Type as) {
        return converted({Type::AbstractInt, function->call(numbers)}, as);
    };
    if (const Function* function = find(exact_functions, name, arguments.size()))
        return result(function, type);
    if (const Function* function = find(tests, name, arguments.size())) return result(function, Type::Bool);
    if (const Function* function = find(real_functions, name, arguments.size()))
        return result(function, std::max(type, Type::AbstractFloat));
    return std::nullopt;
}

/// Joins a vector's parts with an operator.
std::optional<Value> folded(std::string_view symbol, const std::optional<Value>& vector) {
    if (!vector || vector->parts.empty()) return vector;
    std::optional<Value> result = vector->parts[0];
    for (std::size_t i = 1; result && i < vector->parts.size(); ++i)
        result = compute(symbol, std::array{*result, vector->parts[i]});
    return result;
}

std::optional<Value> then(std::string_view name, const std::optional<Value>& argument) {
    return argument ? compute(name, {&*argument, 1}) : std::nullopt;
}

std::optional<Value> cross(const Value& a, const Value& b) {
    if (a.parts.size() != 3 || b.parts.size() != 3) return std::nullopt;
    Value result;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3, k = (i + 2) % 3;
        const double part = a.parts[j].number * b.parts[k].number - a.parts[k].number * b.parts[j].number;
        result.parts.push_back({Type::AbstractFloat, part});
    }
    return result;
}

} // namespace

Value converted(Value value, Type type) {
    for (Value& part : value.parts) part = converted(std::move(part), type);
    const bool real = value.type == Type::AbstractFloat || value.type == Type::F32;
    double& number = value.number;
    switch (type) {
    case Type::Bool: number = number != 0; break;
    case Type::AbstractInt: number = std::trunc(number); break;
    case Type::AbstractFloat: break;
    case Type::I32:
        number = static_cast<std::int32_t>(bits(real ? std::clamp(number, -0x1p31, 0x1p31 - 1) : number));
        break;
    case Type::U32: number = bits(real ? std::clamp(number, 0.0, 0x1p32 - 1) : number); break;
    case Type::F32: number = static_cast<float>(std::clamp(number, -0x1.fffffep127, 0x1.fffffep127)); break;
    }
    value.type = type;
    return value;
}

std::optional<Value> compute(std::string_view name, std::span<const Value> arguments) {
    if (arguments.empty() || arguments.size() > Numbers().size()) return std::nullopt;
    if (name == "all" || name == "any") return folded(name == "all" ? "&&" : "||", arguments[0]);
    if (name == "dot") return folded("+", compute("*", arguments));
    if (name == "length") return then("sqrt", compute("dot", std::array{arguments[0], arguments[0]}));
    if (name == "distance") return then("length", compute("-", arguments));
    if (name == "cross" && arguments.size() == 2) return cross(arguments[0], arguments[1]);
    if (name == "normalize") {
        const std::optional<Value> length = then("length", arguments[0]);
        return length ? compute("/", std::array{arguments[0], *length}) : std::nullopt;
    }

    std::size_t width = 0;
    for (const Value& argument : arguments) {
        width = std::max(width, argument.parts.size());
        if (!argument.parts.empty() && !argument.parts[0].parts.empty()) return std::nullopt; // a matrix
    }
    if (width == 0) return apply_to_numbers(name, arguments);
    Value result;
    for (std::size_t i = 0; i < width; ++i) {
        std::vector<Value> numbers;
        for (const Value& argument : arguments)
            numbers.push_back(i < argument.parts.size() ? argument.parts[i] : argument);
        const std::optional<Value> part = apply_to_numbers(name, numbers);
        if (!part) return std::nullopt;
        result.parts.push_back(*part);
    }
    return result;
}

} // namespace molt::gpu::wgsl
