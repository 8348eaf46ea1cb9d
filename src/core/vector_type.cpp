#include "core/vector_type.h"

#include "core/error.h"

namespace molt {

std::string VectorType::show(std::span<const float> floats) const {
    std::string list;
    for (const float part : floats)
        list += fmt("{}{}", list.empty() ? "" : ", ", part == 0 ? 0 : part); // no -0
    return size > 4 ? fmt("{}({{{}}})", maker, list) : fmt("{}({})", maker, list);
}

} // namespace molt
