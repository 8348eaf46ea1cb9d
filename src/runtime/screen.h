#pragma once

#include "core/function_ref.h"
#include "draw/canvas.h"
#include "gpu/device.h"
#include "runtime/viewport.h"

namespace molt {

class Fonts;
class Host;
class Overlay;
struct PassList;

/// The GPU's side of a game: the texture that it is drawn to, and that texture's way to a window or a
/// capture. The device is opened by the first frame that needs one.
class Screen final : public gpu::DeviceSource {
public:
    /// `backend` is for the stand-in that checks a top level's shaders, before there is a host.
    explicit Screen(gpu::Backend backend);
    ~Screen() override;

    void attach(const Host& host, gpu::Backend backend);
    [[nodiscard]] gpu::Device& device() override;
    /// Null unless something has needed it.
    [[nodiscard]] gpu::Device* open_device() const;

    /// Points `canvas` at the game's area, over black.
    void begin_frame(Canvas& canvas, const Viewport& viewport, gpu::Filter filter);
    /// A frame that isn't `good` is dropped, which leaves the last good one on show.
    void end_frame(Canvas& canvas, PassList& passes, bool good);
    /// What the latest frame is drawn to; null before the first.
    [[nodiscard]] const std::shared_ptr<Sheet>& sheet() const { return drawing_; }

    /// Readies the last good frame, under `overlay`, for `present`; or with its bars, for `capture`.
    void compose(Canvas& canvas, const Viewport& viewport, const Overlay& overlay, Fonts& fonts,
                 bool with_bars);
    /// Readies what `paint` draws over black instead, in pixels.
    void compose(Canvas& canvas, Size size, FunctionRef<void()> paint);

    /// Sends what has been recorded to the GPU, and returns the number of draw calls.
    int submit(Canvas& canvas, PassList& passes);
    void present(Size window_pixels);
    /// What `present` shows.
    [[nodiscard]] Pixels capture();

private:
    struct Gpu;
    Gpu& gpu();

    const Host* host_ = nullptr;
    gpu::Backend backend_;
    std::unique_ptr<Gpu> gpu_;
    std::shared_ptr<Sheet> drawing_, last_good_, composed_, shown_;
    Rect shown_at_; ///< In fractions of the window.
};

} // namespace molt
