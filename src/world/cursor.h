#pragma once

#include "world/actors/system.h"

namespace molt::world {

/// Whether the game wants the mouse pointer over its stage. It outlasts a scene, but not a restart.
class Cursor : public System {
public:
    using System::System;

    [[nodiscard]] static Cursor& of(const Stage& stage);

    bool visible = true;
};

} // namespace molt::world
