#pragma once

#include "core/value.h"
#include "draw/images.h"

namespace molt {

class Passes;

/// Throws unless every WebGPU device can make a texture of this shape.
void check_shape(const gpu::TextureShape& shape);

/// The texels of the first level of `shape` from bytes, or from numbers as a shader would read them.
[[nodiscard]] std::string texels_from(Value data, const gpu::TextureShape& shape);

/// The images that are made for shaders: those of files, with straight alpha, and those that follow the
/// screen.
class Textures {
public:
    struct FileOptions {
        bool srgb = false, mipmaps = true;
    };

    Textures(Images& images, Passes& passes) : images_(images), passes_(passes) {}

    /// Loads one file, or the six faces of a cube, unless that has been done.
    [[nodiscard]] Handle<Image> load(std::span<const std::string_view> paths, FileOptions options);
    /// Loads again the textures that use the file, and says whether there were any. A failure keeps the old
    /// one.
    bool reload(std::string_view path);

    /// `shape` with the size and the levels that it has now, if the recipe has it follow the screen.
    [[nodiscard]] gpu::TextureShape fitted(gpu::TextureShape shape, const Sheet::Recipe& recipe) const;
    /// A blank sheet of the fitted shape.
    [[nodiscard]] std::shared_ptr<Sheet> make_target(const gpu::TextureShape& shape,
                                                     const Sheet::Recipe& recipe) const;
    /// Makes the targets that follow the screen again, if it has changed.
    void fit_screen(Size size, const Affine& game_to_pixels);

private:
    struct FromFiles {
        std::string key;
        std::vector<std::string> paths;
        FileOptions options;
    };

    std::string_view key(const auto& paths, FileOptions options);
    Handle<Image> read(const FromFiles& from);

    Images& images_;
    Passes& passes_;
    std::vector<FromFiles> loaded_;
    std::string key_;
    Size screen_{1, 1};
    Affine units_;
};

} // namespace molt
