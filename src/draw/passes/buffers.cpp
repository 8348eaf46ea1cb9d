#include "draw/passes/buffers.h"

#include "core/error.h"
#include "draw/passes/numbers.h"
#include "draw/passes/packing.h"
#include "gpu/parameters.h"

#include <algorithm>
#include <utility>

namespace molt {
namespace {

using gpu::DataType;
using Kind = Value::Kind;

void check_size(double size) {
    if (!(size >= 1 && size <= Store::max_size) || size != std::floor(size))
        fail("a buffer holds from 1 byte to {} MB, and this would hold {} bytes", Store::max_size >> 20,
             size);
}

double number_in(Value value) {
    double number = 0;
    (void)value.numbers({&number, 1});
    return number;
}

RowLayout rows_of(const DataType& type) {
    if (type.kind != DataType::Kind::Array) return {};
    const DataType& element = type.members[0].type;
    RowLayout rows{.stride = type.stride, .scalar = element.scalar};
    if (element.kind != DataType::Kind::Struct) return rows;
    for (const auto& [name, offset, field, optional] : element.members) {
        const bool tight = field.columns == 1 || field.stride == field.rows * size_of(field.scalar);
        if (field.kind == DataType::Kind::Numbers && tight && size_of(field.scalar) == 4)
            rows.fields.push_back({name, offset, field.scalar, field.rows * field.columns});
    }
    return rows;
}

/// The bytes that `data` takes as `type`, which may end in an array of any length.
double size_as(Value data, const DataType& type) {
    const bool in_struct = type.kind == DataType::Kind::Struct;
    const DataType& tail = in_struct ? type.members.back().type : type;
    if (tail.kind != DataType::Kind::Array || tail.count != 0) return type.size;
    double items = 1;
    const auto count = [&](Value list) {
        if (list.kind() != Kind::List) return;
        const std::size_t flat = flat_length(list, tail);
        items = static_cast<double>(flat != 0 ? flat : list.length());
    };
    if (data.kind() == Kind::Number)
        items = number_in(data);
    else if (!in_struct)
        count(data);
    else if (data.kind() == Kind::Record)
        data.each_field([&](std::string_view name, Value field) {
            if (name == type.members.back().name) count(field);
        });
    if (!(items >= 1) || items != std::floor(items))
        fail("an array needs a whole number of items from 1, not {}", items);
    return std::max<double>(type.size, (in_struct ? type.members.back().offset : 0) + items * tail.stride);
}

/// The struct that records like `first` are packed as: their fields side by side, in the order of their
/// names.
DataType record_type(Value first, gpu::Scalar scalar) {
    DataType type{.kind = DataType::Kind::Struct};
    std::vector<double> numbers;
    first.each_field([&](std::string_view name, Value field) {
        numbers.clear();
        within(name, [&] { flatten(field, numbers); });
        const auto count = static_cast<std::uint32_t>(numbers.size());
        if (count > 16) throw Misfit{"has more than 16 numbers", fmt(".{}", name)};
        type.members.push_back(
            {std::string(name), 0, {.size = count * size_of(scalar), .scalar = scalar, .rows = count}});
    });
    if (type.members.empty()) throw Misfit{"is empty"};
    std::ranges::sort(type.members, {}, &gpu::Member::name);
    for (gpu::Member& member : type.members)
        member.offset = std::exchange(type.size, type.size + member.type.size);
    return type;
}

DataType array_of_records(Value list, gpu::Scalar scalar) {
    DataType element;
    list.each_item([&](std::size_t i, Value item) {
        if (i == 0) within(i, [&] { element = record_type(item, scalar); });
    });
    return {.kind = DataType::Kind::Array,
            .size = element.size,
            .stride = element.size,
            .members = {{.type = element}}};
}

void lay_out_as(Value data, const DataType& type, BufferData& out) {
    const double size =
        data.kind() == Kind::String ? static_cast<double>(data.string().size()) : size_as(data, type);
    check_size(size);
    out.size = static_cast<std::size_t>(size);
    out.rows = rows_of(type);
    if (data.kind() == Kind::Number && type.kind != DataType::Kind::Numbers) return;
    out.bytes.resize(out.size);
    pack(data, type, std::as_writable_bytes(std::span(out.bytes)));
}

void lay_out_rows(Value list, BufferData& out) {
    std::vector<double> numbers;
    std::size_t row = 0;
    if (list.first_kind() == Kind::Number) {
        flatten(list, numbers);
    } else {
        list.each_item([&](std::size_t i, Value item) {
            within(i, [&] {
                flatten(item, numbers);
                if (i == 0) row = numbers.size();
                if (numbers.size() != (i + 1) * row)
                    throw Misfit{
                        fmt("has {} numbers, and the first row has {}", numbers.size() - i * row, row)};
            });
        });
    }
    append_numbers(numbers, out.rows.scalar, out.bytes);
    out.size = out.bytes.size();
    out.rows.stride = static_cast<std::uint32_t>(row) * size_of(out.rows.scalar);
}

} // namespace

BufferData::BufferData(Value data, const BufferFormat& format)
    : rows{.names = format.names, .scalar = format.scalar} {
    try {
        if (format.type) {
            lay_out_as(data, *format.type, *this);
        } else if (data.kind() == Kind::Number) {
            check_size(number_in(data));
            size = static_cast<std::size_t>(number_in(data));
        } else if (data.kind() == Kind::String) {
            check_size(static_cast<double>(data.string().size()));
            bytes = data.string();
            size = bytes.size();
        } else if (data.kind() != Kind::List) {
            fail("data must be a list with something in it, a string of bytes or a size, not {}",
                 data.kind() == Kind::Record ? "an empty table or one of named fields" : data.describe());
        } else if (data.first_kind() != Kind::Record) {
            lay_out_rows(data, *this);
        } else if (size_of(format.scalar) == 4) {
            lay_out_as(data, array_of_records(data, format.scalar), *this);
        } else {
            fail("records can't be of u16");
        }
    } catch (const Misfit& misfit) {
        fail("data{} {}", misfit.path, misfit.problem);
    }
}

std::uint64_t BufferData::hash() const {
    std::uint64_t all =
        stable_hash(fmt("{} {} {}", size, rows.stride, static_cast<int>(rows.scalar)), StringHash()(bytes));
    for (const RowLayout::Field& field : rows.fields) all = stable_hash(field.name, all + field.offset);
    return all;
}

void NamedBuffer::check_rows(const gpu::Binding& binding) const {
    const RowLayout& rows = contents.rows;
    const bool typed = contents.format.type != nullptr, is_array = binding.type.kind == DataType::Kind::Array;
    const DataType& item = is_array ? binding.type.members[0].type : binding.type;
    const bool bare = item.kind == DataType::Kind::Numbers;
    if (contents.of_numbers && !typed && bare &&
        (item.scalar == gpu::Scalar::F32) != (rows.scalar == gpu::Scalar::F32))
        fail(R"(the buffer "{}" is of {}, and "{}" is {}; declare it with the option "format")", key,
             describe(rows.scalar, 1), binding.name, describe(binding.type));
    if (bare && item.rows * item.columns == 1) return;

    const auto misplaced = [&](const RowLayout::Field& field) {
        const auto member = std::ranges::find(item.members, field.name, &gpu::Member::name);
        if (member == item.members.end()) return !typed; // another shader may have its own names for them
        return member->offset != field.offset || member->type.scalar != field.scalar;
    };
    const std::uint32_t stride = binding.type.stride;
    const bool flat = rows.stride == 0;
    const bool lines_up = !is_array || (flat ? !contents.of_numbers || contents.store->size() % stride == 0
                                             : rows.stride == stride);
    if (lines_up && std::ranges::none_of(rows.fields, misplaced)) return;
    fail(R"(the buffer "{}" isn't laid out as "{}" is, whose items take {} bytes; {})", key, binding.name,
         is_array ? stride : item.size,
         typed ? "if the struct was edited, declare the buffer at a file's top level, where it follows, or "
                 "press F5"
               : fmt(R"(declare it with {{ shader = ..., binding = "{}" }})", binding.name));
}

} // namespace molt
