#include "draw/passes/packing.h"

#include "core/error.h"
#include "core/suggest.h"
#include "draw/passes/numbers.h"
#include "draw/passes/store.h"

namespace molt {
namespace {

using gpu::DataType;
using Kind = Value::Kind;

[[noreturn]] void bad_number(gpu::Scalar scalar, double number) {
    throw Misfit{
        fmt("has {} where it needs {}", std::isnan(number) ? "NaN" : fmt("{}", number), range_of(scalar))};
}

[[noreturn]] void wrong(Value value, std::string_view wanted) {
    const bool counted = value.kind() == Kind::List;
    throw Misfit{
        fmt("must be {}, not {}", wanted, counted ? fmt("a list of {}", value.length()) : value.describe())};
}

/// `rows` is how many of `numbers` each column has, which may be more than it needs.
void store_columns(const double* numbers, std::uint32_t rows, const DataType& type, std::byte* out) {
    const std::uint32_t size = size_of(type.scalar);
    for (std::uint32_t column = 0; column < type.columns; ++column, numbers += rows, out += type.stride)
        for (std::size_t row = 0; row < type.rows; ++row)
            if (!store_number(type.scalar, numbers[row], out + row * size))
                bad_number(type.scalar, numbers[row]);
}

/// The rarer ways to write a vector or a matrix: a colour, a Mat4 for a smaller matrix, a list of columns.
void pack_other_numbers(Value value, const DataType& type, std::byte* out) {
    const std::uint32_t count = type.rows * type.columns;
    const Kind kind = value.kind();
    const bool takes_color = type.columns == 1 && count >= 3 && type.scalar == gpu::Scalar::F32;
    const bool too_long = (kind == Kind::List || kind == Kind::Vector) && value.length() > count;
    if (const auto color = takes_color && !too_long ? read_color(value) : std::nullopt) {
        store_columns(color->data(), 4, type, out);
        return;
    }
    std::vector<double> numbers;
    if (kind == Kind::List || kind == Kind::Vector) flatten(value, numbers);
    const bool from_mat4 = kind == Kind::Vector && numbers.size() == 16 && type.columns > 1;
    if (numbers.size() != count && !from_mat4)
        wrong(value, count == 1 ? "a number" : fmt("{} numbers", count));
    store_columns(numbers.data(), from_mat4 ? 4 : type.rows, type, out);
}

void pack_array(Value value, const DataType& type, std::span<std::byte> out) {
    const DataType& element = type.members[0].type;
    const std::size_t room = type.count != 0 ? type.count : out.size() / type.stride;
    const auto check_length = [&](std::size_t length) {
        if (length > room) throw Misfit{fmt("has room for {} items, and is given {}", room, length)};
    };
    if (value.kind() == Kind::Record) { // which an empty list is too
        value.each_field([&](std::string_view, Value) { wrong(value, "a list"); });
        return;
    }
    if (value.kind() != Kind::List) wrong(value, "a list");

    if (const std::size_t count = flat_length(value, type); count != 0) {
        std::vector<double> numbers;
        flatten(value, numbers);
        check_length(count);
        for (std::size_t i = 0; i < count; ++i)
            store_columns(&numbers[i * element.rows * element.columns], element.rows, element,
                          &out[i * type.stride]);
        return;
    }
    check_length(value.length());
    value.each_item([&](std::size_t i, Value item) {
        within(i, [&] { pack(item, element, out.subspan(i * type.stride, element.size)); });
    });
}

void pack_struct(Value value, const DataType& type, std::span<std::byte> out) {
    if (value.kind() != Kind::Record) wrong(value, "a table of its members");
    value.each_field([&](std::string_view name, Value field) {
        const auto member = std::ranges::find(type.members, name, &gpu::Member::name);
        if (member == type.members.end()) {
            std::vector<std::string_view> names;
            names.reserve(type.members.size());
            for (const gpu::Member& each : type.members) names.push_back(each.name);
            throw Misfit{fmt("has no member \"{}\"{}", name, suggestion(name, names))};
        }
        const bool last = &*member == &type.members.back();
        const std::span room = out.subspan(member->offset, last ? std::dynamic_extent : member->type.size);
        within(name, [&] { pack(field, member->type, room); });
    });
}

} // namespace

std::size_t flat_length(Value list, const DataType& array) {
    const DataType& element = array.members[0].type;
    const std::size_t each = std::size_t{element.rows} * element.columns;
    if (element.kind != DataType::Kind::Numbers || each == 1 || list.first_kind() != Kind::Number) return 0;
    if (list.length() % each != 0)
        throw Misfit{fmt("takes {} numbers for each item, and is given {}", each, list.length())};
    return list.length() / each;
}

void pack(Value value, const DataType& type, std::span<std::byte> out) {
    if (type.kind == DataType::Kind::Numbers) {
        std::array<double, 16> numbers; // NOLINT(cppcoreguidelines-pro-type-member-init): filled at once
        if (value.numbers(numbers) == std::size_t{type.rows} * type.columns) [[likely]]
            store_columns(numbers.data(), type.rows, type, out.data());
        else
            pack_other_numbers(value, type, out.data());
    } else if (value.kind() == Kind::String) {
        const std::string_view bytes = value.string();
        if (bytes.size() > out.size())
            throw Misfit{fmt("has room for {} bytes, and is given {}", out.size(), bytes.size())};
        std::memcpy(out.data(), bytes.data(), bytes.size());
    } else if (type.kind == DataType::Kind::Array) {
        pack_array(value, type, out);
    } else {
        pack_struct(value, type, out);
    }
}

void flatten(Value value, std::vector<double>& out) {
    constexpr std::size_t most = Store::max_size / 4;
    const Kind kind = value.kind();
    const std::size_t start = out.size(),
                      length = kind == Kind::List || kind == Kind::Vector ? value.length() : 1;
    if (length > most - start) throw Misfit{fmt("has more than {} numbers", most)};
    out.resize(start + length);
    if (value.numbers(std::span(out).subspan(start)) == length) return;
    out.resize(start);
    if (kind != Kind::List) wrong(value, "a number, a vector or a list of those");
    value.each_item([&](std::size_t i, Value item) { within(i, [&] { flatten(item, out); }); });
}

void append_numbers(std::span<const double> numbers, gpu::Scalar scalar, std::string& out) {
    std::size_t at = out.size();
    out.resize(at + numbers.size() * size_of(scalar));
    for (const double number : numbers) {
        if (!store_number(scalar, number, reinterpret_cast<std::byte*>(&out[at]))) bad_number(scalar, number);
        at += size_of(scalar);
    }
}

std::optional<std::array<double, 4>> read_color(Value value) {
    std::array<double, 4> numbers{0, 0, 0, 1};
    const std::size_t count = value.numbers(numbers);
    if (count >= 3) return numbers;
    std::optional<Color> color;
    if (value.kind() == Kind::String) color = Color::parse(value.string());
    if (value.kind() == Kind::Number && numbers[0] >= 0 && numbers[0] <= 0xffffff &&
        numbers[0] == std::floor(numbers[0]))
        color = Color::rgb(static_cast<std::uint32_t>(numbers[0]));
    if (!color) return std::nullopt;
    std::ranges::copy(color->floats(), numbers.begin());
    return numbers;
}

} // namespace molt
