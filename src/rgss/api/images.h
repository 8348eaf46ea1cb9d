#pragma once

// Image and Animation, with the names that the URGE engine gave them.

#include "media/image.h"
#include "rgss/api/rasters.h"
#include "rgss/bitmap/animation.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/bitmap/loading.h"

namespace molt::rgss {

template <>
struct Class<ImageRaster> {
    using Parent = Disposable;
    static constexpr std::string_view name = "Molt::Image",
                                      doc = "Pixels to edit, save, or make a bitmap from.";
};

template <>
struct Class<Animation> {
    using Parent = Disposable;
    static constexpr std::string_view name = "Molt::Animation", doc = "The frames of a GIF or a WebP.";
};

template <class T>
Ptr<T> copy_as(Runtime& runtime, const Raster& original) {
    auto copy = std::make_shared<T>(runtime);
    copy->copy_pixels(original);
    return copy;
}

void declare_image(auto& api) {
    declare_raster<ImageRaster>(api);
    declare_raster_fills<ImageRaster>(api);
    api.acts(
        "initialize_copy(other)", "For `dup` and `clone`.",
        [](Runtime&, const Ptr<ImageRaster>& self, const ImageRaster& other) { self->copy_pixels(other); });
    api.reads("to_dump() -> bytes", "As a PNG.",
              [](Runtime&, const ImageRaster& self) { return Bytes{encode_png(self.pixels())}; });
    api.acts("save_file(filename)", "Writes a PNG, whatever the name ends in.",
             [](Runtime& r, const ImageRaster& self, const std::string& name) {
                 r.part<Paths>().write(name, encode_png(self.pixels()));
             });

    api.template functions_of<ImageRaster>();
    api.reads("from_dump(data) -> image", "From the bytes of an image file.", [](Runtime& r, Bytes data) {
        auto image = std::make_shared<ImageRaster>(r);
        image->assign(decode_still(r, {"Image.from_dump", std::move(data.bytes)}));
        return image;
    });

    api.template functions_of<Bitmap>();
    api.reads("from_image(image) -> bitmap", "A new bitmap with a copy of its pixels. Not in RGSS.",
              [](Runtime& r, const ImageRaster& image) { return copy_as<Bitmap>(r, image); });

    api.template methods_of<Bitmap>();
    api.reads("to_image() -> image", "A copy of its pixels. Not in RGSS.",
              [](Runtime& r, const Bitmap& self) { return copy_as<ImageRaster>(r, self); });
    api.acts("update_with_image(image) -> self", "Takes the pixels of an image of its own size. Not in RGSS.",
             [](Runtime&, Bitmap& self, const ImageRaster& image) -> Bitmap& {
                 if (image.size() != self.size())
                     fail("the image is {}x{}, and should be {}x{} like the bitmap", image.size().width,
                          image.size().height, self.size().width, self.size().height);
                 self.copy_pixels(image);
                 return self;
             });
}

void declare_animation(auto& api) {
    api.template methods_of<Animation>();
    api.acts("initialize(filename)", "Loads every frame. A still image has one.",
             [](Runtime&, const Ptr<Animation>& self, const std::string& name) { self->load(name); });
    api.acts("initialize_copy(other)", "For `dup` and `clone`.",
             [](Runtime&, const Ptr<Animation>& self, const Animation& other) { self->copy(other); });
    api.property("width", "In pixels.",
                 [](Runtime&, const Animation& self) { return self.frames()[0].pixels.size.width; });
    api.property("height", "In pixels.",
                 [](Runtime&, const Animation& self) { return self.frames()[0].pixels.size.height; });
    api.property("count", "Of its frames.",
                 [](Runtime&, const Animation& self) { return static_cast<int>(self.frames().size()); });
    api.reads("frame(index) -> image", "A copy of the whole picture at that frame, or nil if there is none.",
              [](Runtime&, const Animation& self, int index) { return self.image(index); });
    api.reads("delay(index) -> milliseconds", "How long that frame shows, or -1 if there is none.",
              [](Runtime&, const Animation& self, int index) {
                  const AnimationFrame* frame = self.find(index);
                  return frame ? frame->milliseconds : -1;
              });
    api.reads("delays() -> milliseconds", "Those of all its frames.", [](Runtime&, const Animation& self) {
        std::vector<int> delays(self.frames().size());
        std::ranges::transform(self.frames(), delays.begin(), &AnimationFrame::milliseconds);
        return delays;
    });
}

void declare_images(auto& api) {
    declare_image(api);
    declare_animation(api);
}

} // namespace molt::rgss
