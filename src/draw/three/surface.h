#pragma once

#include "core/math.h"
#include "draw/held.h"
#include "draw/images.h"
#include "gpu/render_state.h"
#include "media/model.h"

namespace molt::three {

/// One use of a texture: a model's own sheet, or a game's image, whose sheet may change.
struct Map {
    std::shared_ptr<Sheet> own;
    Held<Image> image;
    gpu::SamplerState sampler;
    int uv_set = 0;
    glm::mat3 transform{1};

    /// Null if there is none.
    [[nodiscard]] const std::shared_ptr<Sheet>& sheet() const { return image ? image->sheet : own; }
};

/// A metallic-roughness material, as `Model::Material` describes it.
struct Surface {
    enum Slot : std::uint8_t { BaseColor, Emissive, Normal, MetallicRoughness, Occlusion, slot_count };

    glm::vec4 color{1};
    glm::vec3 emissive{0};
    float metallic = 0, roughness = 0.6f, normal_scale = 1, occlusion_strength = 1, alpha_cutoff = 0.5f;
    Model::AlphaMode alpha_mode = Model::AlphaMode::Opaque;
    bool double_sided = false, unlit = false;
    std::array<Map, slot_count> maps;

    /// Whether the texture in that slot is of colours, and so sRGB.
    [[nodiscard]] static bool is_color(std::size_t slot) { return slot <= Emissive; }
};

/// As amounts of light.
[[nodiscard]] inline glm::vec4 linear(Color color) {
    const auto [r, g, b, a] = color.floats();
    return {srgb_to_linear(r), srgb_to_linear(g), srgb_to_linear(b), a};
}

} // namespace molt::three
