#include "api/spaces.h"

#include "api/components.h"
#include "world/actors/transforms.h"

namespace molt::api {

std::optional<world::Region> checked(std::optional<world::Region> bounds) {
    if (!bounds) return bounds;
    world::within_reach("bounds.x", bounds->x);
    world::within_reach("bounds.y", bounds->y);
    world::within_reach("bounds.width", above_zero("bounds.width", bounds->width));
    world::within_reach("bounds.height", above_zero("bounds.height", bounds->height));
    return bounds;
}

} // namespace molt::api
