#pragma once

// The parts of the API. Each is defined in the header of its name, which api/schema.cpp includes, and is
// compiled for Lua by a file of lua/bind/.

namespace molt::api {

void declare_molt(auto& api);
void declare_gfx(auto& api);
void declare_curves(auto& api);
void declare_images(auto& api);
void declare_math(auto& api);
void declare_gpu(auto& api);
void declare_effects(auto& api);
void declare_gfx3d(auto& api);
void declare_world(auto& api);
void declare_cameras(auto& api);
void declare_timers(auto& api);
void declare_tweens(auto& api);
void declare_collision(auto& api);
void declare_physics(auto& api);
void declare_physics3d(auto& api);
void declare_animations(auto& api);
void declare_tile_maps(auto& api);
void declare_particles(auto& api);
void declare_audio(auto& api);
void declare_input(auto& api);
void declare_files(auto& api);
void declare_save(auto& api);
void declare_debug(auto& api);
void declare_window(auto& api);
void declare_term(auto& api);
void declare_testing(auto& api);

/// Shows `api` all that scripts can call. core/api.h says what it must offer.
void declare_all(auto& api) {
    declare_molt(api);
    declare_gfx(api);
    declare_curves(api);
    declare_images(api);
    declare_math(api);
    declare_gpu(api);
    declare_effects(api);
    declare_gfx3d(api);
    declare_world(api);
    declare_cameras(api);
    declare_timers(api);
    declare_tweens(api);
    declare_collision(api);
    declare_physics(api);
    declare_physics3d(api);
    declare_animations(api);
    declare_tile_maps(api);
    declare_particles(api);
    declare_audio(api);
    declare_input(api);
    declare_files(api);
    declare_save(api);
    declare_debug(api);
    declare_window(api);
    declare_term(api);
    declare_testing(api);
}

} // namespace molt::api
