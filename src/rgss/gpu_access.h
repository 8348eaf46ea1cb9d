#pragma once

#include "gpu/direct/texture.h"
#include "rgss/runtime.h"

namespace molt::rgss {

class Bitmap;

/// A script's way to the GPU, and to its bitmaps there.
///
/// A bitmap's pixels stay in memory. Its texture has them premultiplied: it is brought up to date before work
/// that uses it, and is read back after work that may change it.
class GpuAccess final : public Part {
public:
    template <class T>
    using Shared = std::shared_ptr<T>;

    /// Opens the device.
    explicit GpuAccess(Runtime& runtime);

    [[nodiscard]] const gpu::direct::SharedContext& context() const { return context_; }

    // These throw if the bitmap is disposed of, or too large for a texture.
    [[nodiscard]] Shared<gpu::direct::Texture> texture(const Ptr<Bitmap>& bitmap);
    [[nodiscard]] Shared<gpu::direct::TextureView> view(const Ptr<Bitmap>& bitmap);
    [[nodiscard]] Shared<gpu::direct::TextureView> depth_view(const Ptr<Bitmap>& bitmap);
    [[nodiscard]] Shared<gpu::direct::Sampler> sampler(const Ptr<Bitmap>& bitmap);
    /// Null stands for the usual one, which is clamped and takes the nearest pixel.
    void set_sampler(const Ptr<Bitmap>& bitmap, Shared<gpu::direct::Sampler> sampler);

    void update() override { forget_unused(); }

private:
    /// Each is made when it is first asked for.
    struct Extras {
        Shared<gpu::direct::Texture> texture;
        Shared<gpu::direct::TextureView> view, depth_view;
        Shared<gpu::direct::Sampler> sampler;
    };

    Extras& extras(const Ptr<Bitmap>& bitmap);
    /// The same with a texture of the bitmap's present size.
    Extras& with_texture(const Ptr<Bitmap>& bitmap);
    void forget_unused();

    Runtime& runtime_;
    gpu::direct::SharedContext context_;
    std::map<Ptr<Bitmap>, Extras> extras_;
};

} // namespace molt::rgss
