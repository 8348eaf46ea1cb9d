#pragma once

#include "api/characters.h"
#include "api/colliders.h"

namespace molt::api {

void declare_collision(auto& api) {
    declare_collider(api);
    declare_searches(api);
    declare_character(api);
}

} // namespace molt::api
