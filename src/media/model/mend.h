#pragma once

#include "media/model.h"

namespace molt::models {

/// Makes `model` keep the promises of media/model.h, whatever it holds, given that it will have `image_count`
/// images. Mends what has one sensible reading, and throws an `Error` with the cause for the rest.
void mend(Model& model, std::size_t image_count);

[[nodiscard]] inline std::array<Model::Texture*, 5> textures_of(Model::Material& material) {
    return {&material.base_color_texture, &material.metallic_roughness_texture, &material.normal_texture,
            &material.occlusion_texture, &material.emissive_texture};
}

} // namespace molt::models
