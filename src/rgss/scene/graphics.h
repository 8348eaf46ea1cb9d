#pragma once

#include "core/color.h"
#include "core/stopwatch.h"
#include "rgss/runtime.h"
#include "rgss/scene/node.h"
#include "rgss/scene/pacer.h"

#include <optional>

namespace molt {
class Sheet;
struct Pixels;
} // namespace molt

namespace molt::rgss {

class Bitmap;

/// The screen, and the passing of frames.
class Graphics final : public Part {
public:
    explicit Graphics(Runtime& runtime);

    std::int64_t frame_count = 0;

    /// Shows a frame, in its time. Throws a `Failure` of the kind `Reset` after F12, and `Exit` at the end.
    void next_frame();
    void wait(int frames);
    void reset_pace();
    [[nodiscard]] int frame_rate() const;
    void set_frame_rate(int rate);

    [[nodiscard]] Size size() const;
    void resize(Size size);

    [[nodiscard]] int brightness() const { return brightness_; }
    void set_brightness(int brightness) { brightness_ = std::clamp(brightness, 0, 255); }
    void fade_to(int brightness, int frames);

    /// Holds the picture until a transition. A second call leaves the first one's picture.
    void freeze();
    /// `mask` names an image, or is empty.
    void transition(int frames, const std::string& mask, int vague);

    /// The nodes as they are now, frozen or not.
    [[nodiscard]] Ptr<Bitmap> snapshot();
    /// Draws a node and its children into a bitmap, over what that holds unless there is a `background`.
    void render(Node& node, Bitmap& target, std::optional<Color> background);

    /// The parent of the nodes that have none. No script sees it.
    [[nodiscard]] const Ptr<Node>& root() const { return root_; }
    [[nodiscard]] std::uint64_t count_birth() { return ++births_; }

    void update() override;
    void draw() override;
    void reset() override;

private:
    struct Transition {
        std::shared_ptr<Sheet> mask;
        float progress = 0, vague = 0;
    };

    /// Waits until the next frame is due, and says whether to draw it.
    [[nodiscard]] bool keep_time();
    void draw_nodes(Painter& painter) const;
    void draw_screen(Painter& painter) const;
    /// Goes to the GPU at once, since a bitmap's sheet would by the next frame hold its later pixels.
    [[nodiscard]] std::shared_ptr<Sheet> picture(Size size, Color background,
                                                 FunctionRef<void(Painter&)> paint) const;
    [[nodiscard]] Pixels read(Sheet& sheet) const;

    Runtime& runtime_;
    Ptr<Node> root_;
    std::uint64_t births_ = 0;
    int brightness_ = 255, frozen_brightness_ = 255;
    std::shared_ptr<Sheet> frozen_;
    std::optional<Transition> transition_;
    Stopwatch clock_;
    Pacer pacer_;
    bool reset_asked_ = false;
};

} // namespace molt::rgss
