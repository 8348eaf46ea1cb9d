#include "api/components.h"

namespace molt::api {

double above_zero(std::string_view name, double value) {
    if (!(value > 0)) fail("{} must be more than 0, not {}", name, value);
    return value;
}

double not_negative(std::string_view name, double value) {
    if (!(value >= 0)) fail("{} must be 0 or more, not {}", name, value);
    return value;
}

double from_0_to_1(std::string_view name, double value) {
    if (!(value >= 0 && value <= 1)) fail("{} must be from 0 to 1, not {}", name, value);
    return value;
}

} // namespace molt::api
