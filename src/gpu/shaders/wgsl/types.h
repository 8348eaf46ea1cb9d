#pragma once

#include "gpu/shaders/shader_code.h"
#include "gpu/shaders/wgsl/constants.h"

namespace molt::gpu::wgsl {

/// Lays types out in memory by WGSL's rules.
class Types {
public:
    Types(const Syntax& syntax, Constants& constants) : syntax_(syntax), constants_(constants) {}

    [[nodiscard]] DataType layout(const Expression& type) { return lay_out(type).type; }

private:
    struct Aligned {
        DataType type;
        std::uint32_t alignment = 1;
    };

    Aligned lay_out(const Expression& type);
    Aligned numbers(const Shape& shape, const Expression& at) const;
    Aligned array(const Expression& type);
    Aligned structure(const Declaration& declaration);
    [[nodiscard]] std::uint32_t checked(std::uint64_t size, std::string_view at) const;

    const Syntax& syntax_;
    Constants& constants_;
    int depth_ = 0;
    std::size_t work_ = 0;
};

} // namespace molt::gpu::wgsl
