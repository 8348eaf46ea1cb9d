// The members of `Surface` that deal with the page's canvas.

#include "gpu/browser/page.h"
#include "gpu/surface.h"

#include <utility>

namespace molt::gpu {

Format Surface::choose_format(const Adapter&) {
    return page_canvas_is_bgra() ? Format::Bgra8 : Format::Rgba8;
}

Surface::~Surface() = default;

void Surface::configure(Size size) {
    page_resize_canvas(size.width, size.height);
    size_ = size;
}

Owned<WGPUTextureImpl> Surface::next_texture(Size size) {
    // Resizing clears a canvas, so it is left until there is a picture to put there.
    if (std::exchange(outdated_, false) || size != size_) configure(size);
    Owned<WGPUTextureImpl> texture(page_canvas_texture());
    outdated_ = !texture;
    return texture;
}

// The browser shows the texture once the engine has returned to it.
void Surface::show() {}

} // namespace molt::gpu
