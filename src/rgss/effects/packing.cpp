#include "rgss/effects/packing.h"

#include "core/error.h"
#include "draw/passes/numbers.h"

namespace molt::rgss {
namespace {

using Kind = gpu::DataType::Kind;

void take(std::span<const double>& numbers, const gpu::DataType& type, std::span<std::byte> out) {
    if (type.kind == Kind::Struct) {
        for (const gpu::Member& member : type.members) take(numbers, member.type, out.subspan(member.offset));
    } else if (type.kind == Kind::Array) {
        for (std::size_t i = 0; i < type.count; ++i)
            take(numbers, type.members[0].type, out.subspan(i * type.stride));
    } else {
        for (std::size_t i = 0; i < std::size_t{type.rows} * type.columns && !numbers.empty(); ++i) {
            const std::size_t offset = i / type.rows * type.stride + i % type.rows * size_of(type.scalar);
            if (!store_number(type.scalar, numbers[0], &out[offset]))
                fail("{} where it needs {}", std::isnan(numbers[0]) ? "NaN" : fmt("{}", numbers[0]),
                     range_of(type.scalar));
            numbers = numbers.subspan(1);
        }
    }
}

} // namespace

std::size_t number_count(const gpu::DataType& type) {
    if (type.kind == Kind::Numbers) return std::size_t{type.rows} * type.columns;
    std::size_t count = 0;
    for (const gpu::Member& member : type.members) count += number_count(member.type);
    return type.kind == Kind::Array ? count * type.count : count;
}

void pack_numbers(std::span<const double> numbers, const gpu::DataType& type, std::span<std::byte> out) {
    take(numbers, type, out);
}

} // namespace molt::rgss
