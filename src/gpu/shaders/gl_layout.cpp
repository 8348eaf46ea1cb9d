#include "gpu/shaders/gl_layout.h"

#include "core/error.h"

#include <algorithm>
#include <cstring>

namespace molt::gpu {
namespace {

/// The least alignment of an array's element, a matrix's column or a struct.
constexpr std::uint32_t std140 = 16, std430 = 1;

std::uint32_t round_up(std::uint32_t size, std::uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/// Returns the type's alignment.
std::uint32_t lay_out(DataType& type, std::uint32_t least) {
    std::uint32_t alignment = least;
    if (type.kind == DataType::Kind::Struct) {
        std::uint32_t end = 0;
        for (Member& member : type.members) {
            const std::uint32_t needed = lay_out(member.type, least);
            member.offset = round_up(end, needed);
            end = member.offset + member.type.size;
            alignment = std::max(alignment, needed);
        }
        type.size = round_up(end, alignment);
    } else if (type.kind == DataType::Kind::Array) {
        DataType& element = type.members[0].type;
        alignment = std::max(least, lay_out(element, least));
        type.stride = round_up(element.size, alignment);
        type.size = type.stride * std::max(type.count, 1u);
    } else {
        alignment = type.rows == 3 ? 16 : type.rows * 4;
        if (type.columns == 1) return alignment;
        type.stride = alignment = std::max(alignment, least);
        type.size = type.stride * type.columns;
    }
    return alignment;
}

bool same_places(const DataType& a, const DataType& b) {
    return a.stride == b.stride &&
           std::ranges::equal(a.members, b.members, [](const Member& x, const Member& y) {
               return x.offset == y.offset && same_places(x.type, y.type);
           });
}

void move_numbers(const DataType& from, const std::byte* source, const DataType& to, std::byte* target) {
    if (from.kind == DataType::Kind::Struct) {
        for (std::size_t i = 0; i < from.members.size(); ++i)
            move_numbers(from.members[i].type, source + from.members[i].offset, to.members[i].type,
                         target + to.members[i].offset);
    } else if (from.kind == DataType::Kind::Array) {
        for (std::size_t i = 0; i < from.count; ++i)
            move_numbers(from.members[0].type, source + i * from.stride, to.members[0].type,
                         target + i * to.stride);
    } else {
        for (std::size_t i = 0; i < from.columns; ++i)
            std::memcpy(target + i * to.stride, source + i * from.stride, from.rows * sizeof(float));
    }
}

} // namespace

void adapt_to_gl(ShaderCode& code) {
    for (Binding& binding : code.bindings) {
        if (binding.kind != Binding::Kind::Uniform) continue;
        DataType real = binding.type;
        lay_out(real, std140);
        real.size = std::max(real.size, binding.type.size); // which wgpu still asks for
        if (!binding.initial.empty()) {
            std::vector<std::byte> initial(real.size);
            move_numbers(binding.type, binding.initial.data(), real, initial.data());
            binding.initial = std::move(initial);
        }
        binding.type = std::move(real);
    }
    for (const EntryPoint& entry : code.entry_points) {
        for (const std::size_t index : entry.bindings) {
            const Binding& binding = code.bindings[index];
            if (binding.kind != Binding::Kind::Storage) continue;
            DataType real = binding.type;
            lay_out(real, std430);
            if (!same_places(real, binding.type))
                fail("{}: the GL back end can't leave gaps in the storage buffer \"{}\", as @size, @align "
                     "and std140 "
                     "do; fill them with members",
                     entry.where, binding.name);
        }
    }
}

} // namespace molt::gpu
