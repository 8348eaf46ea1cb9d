#include "gpu/shaders/wgsl/types.h"

#include "core/error.h"
#include "core/scoped.h"

#include <algorithm>

namespace molt::gpu::wgsl {
namespace {

constexpr int max_depth = 64;
/// A struct of two structs of two structs... has members beyond count in a few lines.
constexpr std::size_t max_members = 1 << 18;

std::uint64_t round_up(std::uint64_t size, std::uint64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

} // namespace

std::uint32_t Types::checked(std::uint64_t size, std::string_view at) const {
    if (size >= std::uint64_t{1} << 31) syntax_.text().fail_at(at, "this type is too large: 2 GiB or more");
    return static_cast<std::uint32_t>(size);
}

Types::Aligned Types::lay_out(const Expression& type) {
    const Scoped deeper(depth_, depth_ + 1);
    if (depth_ > max_depth || ++work_ > max_members)
        syntax_.text().fail_at(type.text, "this type has too many structs and arrays inside one another");
    if (const auto shape = shape_of(syntax_, type)) return numbers(*shape, type);
    if (const Declaration* declaration = syntax_.find_struct(type)) return structure(*declaration);
    const Expression& resolved = syntax_.resolve(type);
    if (resolved.text == "array" && !resolved.templates.empty()) return array(resolved);
    if (resolved.text == "atomic" && !resolved.templates.empty()) return lay_out(resolved.templates[0]);
    syntax_.text().fail_at(type.text, fmt("a buffer can't hold a `{}`", type.text));
}

Types::Aligned Types::numbers(const Shape& shape, const Expression& at) const {
    if (shape.scalar.ends_with("64"))
        syntax_.text().fail_at(at.text, "numbers of 64 bits aren't supported; use f32, i32 or u32");
    DataType type{.scalar = Scalar::U32, .rows = shape.rows, .columns = shape.columns};
    if (shape.scalar == "f32") type.scalar = Scalar::F32;
    if (shape.scalar == "f16") type.scalar = Scalar::F16;
    if (shape.scalar == "i32") type.scalar = Scalar::I32;
    const std::uint32_t bytes = type.scalar == Scalar::F16 ? 2 : 4;
    const std::uint32_t alignment = bytes * (shape.rows == 3 ? 4 : shape.rows);
    if (shape.columns > 1) type.stride = alignment;
    type.size = shape.columns > 1 ? alignment * shape.columns : bytes * shape.rows;
    return {type, alignment};
}

Types::Aligned Types::array(const Expression& type) {
    Aligned element = lay_out(type.templates[0]);
    DataType result{.kind = DataType::Kind::Array};
    if (type.templates.size() > 1) result.count = constants_.whole_number(type.templates[1]);
    result.stride = checked(round_up(element.type.size, element.alignment), type.text);
    result.size = checked(std::uint64_t{result.stride} * std::max(result.count, 1u), type.text);
    result.members.push_back({.type = std::move(element.type)});
    return {std::move(result), element.alignment};
}

Types::Aligned Types::structure(const Declaration& declaration) {
    Aligned result{{.kind = DataType::Kind::Struct, .name = std::string(declaration.name)}};
    std::uint64_t end = 0;
    for (const Declaration& field : declaration.fields) {
        Aligned member = lay_out(field.declared_type());
        const std::uint32_t alignment =
            std::max(constants_.attribute(field, "align").value_or(member.alignment), 1u);
        const std::uint32_t offset = checked(round_up(end, alignment), field.name);
        end = std::uint64_t{offset} + constants_.attribute(field, "size").value_or(member.type.size);
        result.alignment = std::max(result.alignment, alignment);
        result.type.members.push_back({std::string(field.name), offset, std::move(member.type)});
    }
    result.type.size = checked(round_up(end, result.alignment), declaration.name);
    return result;
}

} // namespace molt::gpu::wgsl
