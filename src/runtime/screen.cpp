#include "runtime/screen.h"

#include "draw/renderer.h"
#include "gpu/surface.h"
#include "runtime/host.h"
#include "runtime/overlay.h"

namespace molt {
namespace {

void fit(std::shared_ptr<Sheet>& sheet, Size size) {
    if (!sheet || sheet->size() != size) sheet = std::make_shared<Sheet>(size);
}

PixelRect whole(Size size) {
    return {0, 0, size.width, size.height};
}

} // namespace

struct Screen::Gpu {
    gpu::Device device;
    Renderer renderer{device};
    std::optional<gpu::Surface> surface;

    Gpu(gpu::Backend backend, const std::optional<gpu::NativeWindow>& window)
        : device(gpu::choose_adapter(backend, window ? &*window : nullptr)) {
        if (window) surface.emplace(device);
    }
};

Screen::Screen(const Host& host, gpu::Backend backend) : host_(host), backend_(backend) {}

Screen::~Screen() = default;

Screen::Gpu& Screen::gpu() {
    if (!gpu_) gpu_ = std::make_unique<Gpu>(backend_, host_.native_window());
    return *gpu_;
}

void Screen::begin_frame(Canvas& canvas, const Viewport& viewport, gpu::Filter filter) {
    fit(drawing_, viewport.buffer_size);
    canvas.begin(drawing_, whole(viewport.buffer_size), {}, filter);
    canvas.clear(black);
    canvas.end();
    canvas.begin(drawing_, viewport.area, viewport.game_to_pixels(), filter);
}

void Screen::end_frame(Canvas& canvas, bool good) {
    canvas.end();
    if (good)
        last_good_ = drawing_;
    else
        canvas.list().discard(*drawing_);
}

void Screen::compose(Canvas& canvas, const Viewport& viewport, const Overlay& overlay, Fonts& fonts) {
    if (overlay.empty() && last_good_) {
        shown_ = last_good_;
        composed_.reset();
        return;
    }
    const Size size = viewport.buffer_size;
    fit(composed_, size);
    shown_ = composed_;
    canvas.begin(composed_, whole(size), Affine::scaling({viewport.pixel_ratio, viewport.pixel_ratio}), {});
    canvas.clear(black);
    if (last_good_) { // the window may have been resized since
        const Vec2 from{static_cast<float>(last_good_->size().width),
                        static_cast<float>(last_good_->size().height)};
        const Vec2 to{static_cast<float>(size.width), static_cast<float>(size.height)};
        const Vec2 fitted = from * std::min(to.x / from.x, to.y / from.y);
        canvas.add_image(last_good_, gpu::Filter::Linear, Quad::Kind::Sprite,
                         {{fitted.x, 0}, {0, fitted.y}, (to - fitted) * 0.5f}, {0, 0, 1, 1}, white);
    }
    overlay.draw(canvas, fonts, viewport.window_size);
    canvas.end();
}

int Screen::submit(Canvas& canvas) {
    DrawList& list = canvas.list();
    const int draw_calls = list.batches().empty() ? 0 : gpu().renderer.render(list);
    list.reset();
    return draw_calls;
}

void Screen::present(Size window_pixels) {
    Gpu& open = gpu();
    if (open.surface) open.surface->present(shown_->texture(open.device), window_pixels);
}

Pixels Screen::capture() {
    Pixels pixels = shown_->texture(gpu().device).read();
    for (Color& pixel : pixels.data) pixel.a = 255; // premultiplied, so this is the picture over black
    return pixels;
}

double Screen::seconds_waited() const {
    return gpu_ ? gpu_->device.seconds_waited() : 0;
}

} // namespace molt
