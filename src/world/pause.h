#pragma once

#include "world/actors/system.h"

namespace molt::world {

/// Whether the game has stopped its world's time, as for a menu. It lasts no longer than the scene.
class Pause : public System {
public:
    using System::System;

    [[nodiscard]] static Pause& of(const Stage& stage);

    void scene_started(SceneId /*scene*/) override { on = false; }

    bool on = false;
};

} // namespace molt::world
