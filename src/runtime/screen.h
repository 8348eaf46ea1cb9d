#pragma once

#include "draw/canvas.h"
#include "runtime/viewport.h"

namespace molt {

class Fonts;
class Host;
class Overlay;

/// The GPU's side of a game: the texture that it is drawn to, and that texture's way to a window or a
/// capture. The device is opened by the first frame that needs one.
class Screen {
public:
    Screen(const Host& host, gpu::Backend backend);
    ~Screen();

    /// Points `canvas` at the game's area, over black.
    void begin_frame(Canvas& canvas, const Viewport& viewport, gpu::Filter filter);
    /// A frame that isn't `good` is dropped, which leaves the last good one on show.
    void end_frame(Canvas& canvas, bool good);

    /// Lays `overlay` over the last good frame, for `present` and `capture`.
    void compose(Canvas& canvas, const Viewport& viewport, const Overlay& overlay, Fonts& fonts);

    /// Sends the canvas's drawing to the GPU, and returns the number of draw calls.
    int submit(Canvas& canvas);
    void present(Size window_pixels);
    /// What `present` shows.
    [[nodiscard]] Pixels capture();

    [[nodiscard]] double seconds_waited() const;

private:
    struct Gpu;
    Gpu& gpu();

    const Host& host_;
    gpu::Backend backend_;
    std::unique_ptr<Gpu> gpu_;
    std::shared_ptr<Sheet> drawing_, last_good_, composed_, shown_;
};

} // namespace molt
