#pragma once

// The parts of the API. Each is defined in the header of its name, and is compiled for Ruby by a file of
// ruby/bind/.

namespace molt::rgss {

void declare_base(auto& api);
void declare_values(auto& api);
void declare_font(auto& api);
void declare_bitmap(auto& api);
void declare_gpu(auto& api);
void declare_input(auto& api);
void declare_audio(auto& api);
void declare_chance(auto& api);
void declare_images(auto& api);
void declare_graphics(auto& api);
void declare_nodes(auto& api);
void declare_sprites(auto& api);
void declare_files(auto& api);
void declare_windows(auto& api);
void declare_tktk(auto& api);
void declare_tiles(auto& api);
void declare_effects(auto& api);

/// Shows `api` all that scripts can call. vocabulary.h says what it must offer.
void declare_all(auto& api) {
    declare_base(api);
    declare_values(api);
    declare_font(api);
    declare_bitmap(api);
    declare_gpu(api);
    declare_input(api);
    declare_audio(api);
    declare_chance(api);
    declare_images(api);
    declare_graphics(api);
    declare_nodes(api);
    declare_sprites(api);
    declare_files(api);
    declare_windows(api);
    declare_tktk(api);
    declare_tiles(api);
    declare_effects(api);
}

} // namespace molt::rgss
