#include "gpu/shaders/glsl/types.h"

#include "core/error.h"

#include <algorithm>
#include <cstring>

namespace molt::gpu::glsl {
namespace {

std::uint32_t alignment_of(const DataType& type) {
    std::uint32_t alignment = type.rows == 3 ? 16 : type.rows * 4;
    for (const Member& member : type.members) alignment = std::max(alignment, alignment_of(member.type));
    return alignment;
}

class Layout {
public:
    Layout(const Spirv& spirv, const ShaderText& text, int line) : spirv_(spirv), text_(text), line_(line) {}

    [[nodiscard]] DataType of(const Instruction& type) const {
        DataType result;
        switch (type.op) {
        case Op::OpTypeStruct: return structure(type);
        case Op::OpTypeArray:
        case Op::OpTypeRuntimeArray: return array(type);
        case Op::OpTypeVector:
            result = of(spirv_[type[0]]);
            result.rows = type[1];
            result.size *= result.rows;
            return result;
        case Op::OpTypeMatrix:
            result = of(spirv_[type[0]]);
            result.columns = type[1];
            result.stride = alignment_of(result);
            result.size = result.stride * result.columns;
            return result;
        case Op::OpTypeFloat: return {.size = 4};
        case Op::OpTypeInt: return {.size = 4, .scalar = type[1] != 0 ? Scalar::I32 : Scalar::U32};
        default: text_.fail_at(line_, "a uniform or buffer can hold only numbers, arrays and structs");
        }
    }

private:
    [[nodiscard]] DataType array(const Instruction& type) const {
        DataType result{.kind = DataType::Kind::Array};
        if (type.op == Op::OpTypeArray) result.count = spirv_.constant(type[1]).value_or(1);
        result.stride = spirv_.decoration(type.id, Decoration::ArrayStride).value_or(0);
        result.size = result.stride * std::max(result.count, 1u);
        result.members.push_back({.type = of(spirv_[type[0]])});
        return result;
    }

    [[nodiscard]] DataType structure(const Instruction& type) const {
        DataType result{.kind = DataType::Kind::Struct};
        for (Word i = 0; i < type.operands.size(); ++i) {
            Member member{spirv_.name(type.id, i),
                          spirv_.decoration(type.id, Decoration::Offset, i).value_or(0), of(spirv_[type[i]])};
            if (spirv_.decoration(type.id, Decoration::RowMajor, i))
                text_.fail_at(line_,
                              fmt("'{}': matrices are given by columns, so remove row_major", member.name));
            result.size = std::max(result.size, member.offset + member.type.size);
            result.members.push_back(std::move(member));
        }
        const std::uint32_t alignment = alignment_of(result);
        result.size = (result.size + alignment - 1) / alignment * alignment;
        return result;
    }

    const Spirv& spirv_;
    const ShaderText& text_;
    int line_;
};

} // namespace

DataType layout(const Spirv& spirv, const Instruction& block, const ShaderText& text, int line) {
    return Layout(spirv, text, line).of(block);
}

void write_numbers(std::span<const Word>& numbers, const DataType& type, std::span<std::byte> bytes) {
    if (type.kind == DataType::Kind::Struct) {
        for (const Member& member : type.members)
            write_numbers(numbers, member.type, bytes.subspan(member.offset));
    } else if (type.kind == DataType::Kind::Array) {
        for (std::size_t i = 0; i < type.count; ++i)
            write_numbers(numbers, type.members[0].type, bytes.subspan(i * type.stride));
    } else {
        for (std::size_t column = 0; column < type.columns && numbers.size() >= type.rows; ++column) {
            std::memcpy(&bytes[column * type.stride], numbers.data(), type.rows * sizeof(Word));
            numbers = numbers.subspan(type.rows);
        }
    }
}

std::string_view format_name(spv::ImageFormat format) {
    using enum spv::ImageFormat;
    switch (format) {
    case Rgba8: return "rgba8unorm";
    case Rgba8Snorm: return "rgba8snorm";
    case Rgba8ui: return "rgba8uint";
    case Rgba8i: return "rgba8sint";
    case Rgba16f: return "rgba16float";
    case Rgba16ui: return "rgba16uint";
    case Rgba16i: return "rgba16sint";
    case R32f: return "r32float";
    case R32ui: return "r32uint";
    case R32i: return "r32sint";
    case Rg32f: return "rg32float";
    case Rg32ui: return "rg32uint";
    case Rg32i: return "rg32sint";
    case Rgba32f: return "rgba32float";
    case Rgba32ui: return "rgba32uint";
    case Rgba32i: return "rgba32sint";
    default: return "";
    }
}

} // namespace molt::gpu::glsl
