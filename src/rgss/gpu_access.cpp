#include "rgss/gpu_access.h"

#include "core/premultiplied.h"
#include "draw/passes/services.h"
#include "gpu/texture.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/bitmap/paint.h"
#include "runtime/gpu_guard.h"

namespace molt::rgss {
namespace {

namespace direct = gpu::direct;

/// Follows its bitmap for as long as that has the same size.
class BitmapTexture final : public direct::Texture {
public:
    BitmapTexture(const direct::SharedContext& context, Ptr<Bitmap> bitmap, std::unique_ptr<gpu::Texture> own)
        : Texture(context, *own), bitmap_(std::move(bitmap)), own_(std::move(own)) {
        upload();
    }

    void prepare() override {
        Texture::prepare();
        if (follows() && revision_ != bitmap_->revision()) upload();
    }

    void written() override {
        if (!follows()) return;
        const Pixels drawn = own_->read();
        bitmap_->edit([&](Pixels& pixels) {
            // A pixel that wasn't drawn on keeps the colour that premultiplying would round away.
            for (std::size_t i = 0; i < pixels.data.size(); ++i)
                if (drawn.data[i].a == 255 || drawn.data[i] != premultiplied(pixels.data[i]))
                    pixels.data[i] = straightened(drawn.data[i]);
            return whole(pixels.size);
        });
        revision_ = bitmap_->revision();
    }

private:
    [[nodiscard]] bool follows() const { return bitmap_->size() == own_->size(); }

    void upload() {
        std::vector<Color> texels(bitmap_->pixels().data.size());
        std::ranges::transform(bitmap_->pixels().data, texels.begin(), premultiplied);
        own_->write(whole(own_->size()), std::as_bytes(std::span(texels)));
        context()->queued(texels.size() * sizeof(Color));
        revision_ = bitmap_->revision();
    }

    Ptr<Bitmap> bitmap_;
    std::unique_ptr<gpu::Texture> own_;
    std::uint64_t revision_ = 0;
};

} // namespace

GpuAccess::GpuAccess(Runtime& runtime)
    : runtime_(runtime), context_(std::make_shared<direct::Context>(runtime.engine().gpu().passes.device())) {
    guard_against_hangs(context_->device, runtime.engine());
}

void GpuAccess::forget_unused() {
    std::erase_if(extras_,
                  [](const auto& entry) { return entry.first->disposed() || entry.first->twin.value == 0; });
}

GpuAccess::Extras& GpuAccess::extras(const Ptr<Bitmap>& bitmap) {
    if (bitmap->disposed()) fail("disposed bitmap");
    if (!extras_.contains(bitmap)) forget_unused();
    return extras_[bitmap];
}

GpuAccess::Extras& GpuAccess::with_texture(const Ptr<Bitmap>& bitmap) {
    Extras& found = extras(bitmap);
    const Size size = bitmap->size();
    if (found.texture && !found.texture->destroyed() &&
        std::cmp_equal(found.texture->shape().width, size.width) &&
        std::cmp_equal(found.texture->shape().height, size.height))
        return found;
    const gpu::TextureShape shape{.size = size, .storage = true};
    check_shape(shape);
    auto texture = std::make_shared<BitmapTexture>(context_, bitmap,
                                                   std::make_unique<gpu::Texture>(context_->device, shape));
    runtime_.bytes_taken += shape.bytes();
    return found = {.texture = std::move(texture), .sampler = found.sampler};
}

GpuAccess::Shared<direct::Texture> GpuAccess::texture(const Ptr<Bitmap>& bitmap) {
    return with_texture(bitmap).texture;
}

GpuAccess::Shared<direct::TextureView> GpuAccess::view(const Ptr<Bitmap>& bitmap) {
    Extras& found = with_texture(bitmap);
    if (!found.view)
        found.view = std::make_shared<direct::TextureView>(found.texture, direct::TextureViewDescriptor());
    return found.view;
}

GpuAccess::Shared<direct::TextureView> GpuAccess::depth_view(const Ptr<Bitmap>& bitmap) {
    Extras& found = with_texture(bitmap);
    if (!found.depth_view) {
        const direct::TextureDescriptor shape{.usage = direct::render_attachment,
                                              .format = direct::depth24_plus_stencil8,
                                              .width = found.texture->shape().width,
                                              .height = found.texture->shape().height};
        found.depth_view = std::make_shared<direct::TextureView>(
            std::make_shared<direct::Texture>(context_, shape), direct::TextureViewDescriptor());
    }
    return found.depth_view;
}

GpuAccess::Shared<direct::Sampler> GpuAccess::sampler(const Ptr<Bitmap>& bitmap) {
    Extras& found = extras(bitmap);
    if (!found.sampler)
        found.sampler = std::make_shared<direct::Sampler>(context_, direct::SamplerDescriptor());
    return found.sampler;
}

void GpuAccess::set_sampler(const Ptr<Bitmap>& bitmap, Shared<direct::Sampler> sampler) {
    extras(bitmap).sampler = std::move(sampler);
}

} // namespace molt::rgss
