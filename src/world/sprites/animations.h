#pragma once

#include "world/actors/system.h"
#include "world/sprites/sheet_grid.h"

#include <functional>

namespace molt::world {

struct Clip {
    std::string name;
    std::vector<std::uint16_t> frames; ///< At least one.
    double rate = 0;                   ///< Frames a second.
    bool loop = true;
};

/// Has its actor's Renderable show one frame of its image at a time.
struct Animation : Component {
    SheetGrid grid;
    std::vector<Clip> clips;
    std::function<void(std::string clip)> on_finish;
    double speed = 1;
    bool paused = false;

    // Only `Animations` writes to the rest.
    std::optional<std::size_t> current; ///< Among the clips.
    double time = 0;                    ///< Into that one.
    int frame = 1;                      ///< Of the image.
    bool finished = false;
    bool fresh = false; ///< Started in this step, which so doesn't count towards its first frame.
    bool warned = false;
    Index renderable = none;
    PixelRect shown;

    [[nodiscard]] const Clip* clip() const { return current ? &clips[*current] : nullptr; }
};

class Animations final : public Components<Animation> {
public:
    explicit Animations(Stage& owner) : Components(owner, "Animation", {"Renderable"}) {}

    /// Starts one of its clips from `time` seconds in.
    void start(Animation& animation, std::size_t clip, double time) const;
    /// Leaves the clip, and stays on a frame of the image.
    void hold(Animation& animation, int frame) const;
    void step(double dt);

    void added(Index index) override;
    void removing(Index index) override;
    void actor_changed(Index index) override { show((*this)[index]); }

private:
    void show(Animation& animation) const;
};

} // namespace molt::world
