#include "runtime/screen.h"

#include "core/scoped.h"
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

/// Where a frame goes in the buffer: in the game's area, unless the window has been resized since.
Rect place_of(Size frame, const Viewport& viewport) {
    const PixelRect shown = viewport.shown();
    if (frame == Size{shown.width, shown.height}) return shown.rect();
    const Rect from = whole(frame).rect(), to = shown.rect();
    const float scale = std::min(to.width / from.width, to.height / from.height);
    const float width = from.width * scale, height = from.height * scale;
    return {to.x + (to.width - width) / 2, to.y + (to.height - height) / 2, width, height};
}

} // namespace

struct Screen::Gpu {
    gpu::Device device;
    std::optional<Renderer> renderer;
    std::optional<gpu::Surface> surface;

    Gpu(gpu::Backend backend, const std::optional<gpu::NativeWindow>& window)
        : device(gpu::choose_adapter(backend, window ? &*window : nullptr)) {
        if (window) surface.emplace(device);
    }
};

Screen::Screen(gpu::Backend backend) : backend_(backend) {}

Screen::~Screen() = default;

void Screen::attach(const Host& host, gpu::Backend backend) {
    if (backend != backend_ || host.native_window()) gpu_.reset();
    host_ = &host;
    backend_ = backend;
}

Screen::Gpu& Screen::gpu() {
    if (!gpu_) gpu_ = std::make_unique<Gpu>(backend_, host_ ? host_->native_window() : std::nullopt);
    return *gpu_;
}

gpu::Device& Screen::device() {
    return gpu().device;
}

gpu::Device* Screen::open_device() const {
    return gpu_ ? &gpu_->device : nullptr;
}

void Screen::begin_frame(Canvas& canvas, const Viewport& viewport, gpu::Filter filter) {
    const Size size{viewport.shown().width, viewport.shown().height};
    fit(drawing_, size);
    drawing_->units = viewport.game_to_pixels();
    canvas.begin(drawing_, whole(size), drawing_->units, filter);
    canvas.clear(black);
}

void Screen::end_frame(Canvas& canvas, PassList& passes, bool good) {
    canvas.end();
    if (good) {
        last_good_ = drawing_;
    } else {
        canvas.list().discard(*drawing_);
        passes.discard(*drawing_);
    }
}

void Screen::compose(Canvas& canvas, const Viewport& viewport, const Overlay& overlay, Fonts& fonts,
                     bool with_bars) {
    const Size size = viewport.buffer_size;
    const Rect buffer = whole(size).rect(),
               place = last_good_ ? place_of(last_good_->size(), viewport) : Rect();
    if (overlay.empty() && last_good_ && (!with_bars || last_good_->size() == size)) {
        shown_ = last_good_;
        shown_at_ = {place.x / buffer.width, place.y / buffer.height, place.width / buffer.width,
                     place.height / buffer.height};
        composed_.reset();
        return;
    }
    compose(canvas, size, [&] {
        if (last_good_)
            canvas.add_image(last_good_, gpu::Filter::Linear, Quad::Kind::Sprite,
                             {{place.width, 0}, {0, place.height}, {place.x, place.y}}, {0, 0, 1, 1}, white);
        canvas.transform_by(Affine::scaling({viewport.pixel_ratio, viewport.pixel_ratio}));
        overlay.draw(canvas, fonts, viewport.window_size);
    });
}

void Screen::compose(Canvas& canvas, Size size, FunctionRef<void()> paint) {
    fit(composed_, size);
    shown_ = composed_;
    shown_at_ = {0, 0, 1, 1};
    canvas.begin(composed_, whole(size), {}, {});
    const Finally end([&] { canvas.end(); });
    canvas.clear(black);
    paint();
}

int Screen::submit(Canvas& canvas, PassList& passes) {
    const Finally forget([&] {
        canvas.list().reset();
        passes.reset();
    });
    if (canvas.list().batches().empty() && passes.steps.empty()) return 0;
    Gpu& open = gpu();
    if (!open.renderer) open.renderer.emplace(open.device);
    return open.renderer->render(canvas.list(), passes);
}

void Screen::present(Size window_pixels) {
    Gpu& open = gpu();
    if (open.surface) open.surface->present(shown_->texture(open.device), shown_at_, window_pixels);
}

Pixels Screen::capture() {
    Pixels pixels = shown_->texture(gpu().device).read();
    for (Color& pixel : pixels.data) pixel.a = 255; // premultiplied, so this is the picture over black
    return pixels;
}

} // namespace molt
