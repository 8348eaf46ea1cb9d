#pragma once

#include "rgss/bitmap/watch.h"
#include "rgss/scene/node.h"
#include "rgss/values.h"

#include <tuple>

namespace molt::rgss {

class Skin;
struct Look;

/// A frame and a background from a skin, around a bitmap that can scroll.
class Window final : public Node {
public:
    /// With its version's defaults.
    explicit Window(Runtime& runtime);

    Ptr<Bitmap> skin, contents;
    const Ptr<RectValue> cursor = std::make_shared<RectValue>();
    const Ptr<ToneValue> tone = std::make_shared<ToneValue>();
    int x = 0, y = 0, width = 0, height = 0;
    int ox = 0, oy = 0;
    int padding = 16, padding_bottom = 16;
    int opacity = 255, back_opacity = 255, contents_opacity = 255, openness = 255; ///< From 0 to 255.
    bool active = true, stretch = true, arrows_visible = true;

    /// For `initialize`. From VX on it has contents from the start.
    void open(Ptr<Node> parent);
    /// For `initialize_copy`. The two share their bitmaps.
    void copy(const Window& other);
    void move(PixelRect to) { std::tie(x, y, width, height) = std::tie(to.x, to.y, to.width, to.height); }
    [[nodiscard]] bool pause() const { return pause_; }
    void set_pause(bool pause);
    /// Moves the cursor's blink and the pause sign on by a frame.
    void update();

    void add_layers(std::vector<Layer>& layers, const Rect& area) override;
    void draw(Painter& painter, int which) override;
    void each_held(Visit visit) const override;

protected:
    void release() override;

private:
    /// A part of the skin, stretched to a size.
    struct Stretched {
        BitmapWatch skin;
        std::shared_ptr<Sheet> sheet;
        bool stretch = true;
    };

    [[nodiscard]] Rect bounds() const { return PixelRect{x, y, width, height}.rect(); }
    /// Where the contents show.
    [[nodiscard]] Rect inside() const;
    void draw_stretched(Painter& painter, Stretched& kept, Size size, Rect to, const Look& look,
                        FunctionRef<Pixels(Size)> make);
    void draw_base(Painter& painter, const Skin& parts);
    void draw_signs(Painter& painter, const Skin& parts) const;
    void draw_cursor(Painter& painter, const Skin& parts);
    void draw_contents(Painter& painter) const;

    int version_;
    bool pause_ = false;
    int blink_frames_ = 0, pause_frames_ = 0;
    Stretched background_, cursor_;
};

} // namespace molt::rgss
