#pragma once

#include "media/animation.h"
#include "rgss/bitmap/raster.h"

namespace molt::rgss {

/// The frames of a GIF or a WebP. While watching, they follow their file.
class Animation final : public Disposable {
public:
    explicit Animation(Runtime& runtime) : runtime_(runtime) {}

    /// Brings it to life from a file of the game's, named as a script would.
    void load(std::string_view name);
    /// The same from another.
    void copy(const Animation& other);

    /// At least one. It must not be disposed of.
    [[nodiscard]] const std::vector<AnimationFrame>& frames() const { return reel_->frames; }
    /// Null if there is no such frame.
    [[nodiscard]] const AnimationFrame* find(int index) const;
    /// A copy of a frame, or null likewise.
    [[nodiscard]] Ptr<ImageRaster> image(int index) const;

protected:
    void release() override { reel_.reset(); }

private:
    class Reels;
    struct Reel {
        std::string path; ///< Empty for a placeholder.
        std::vector<AnimationFrame> frames;
        MemoryShare memory;

        void fill(Runtime& runtime, std::vector<AnimationFrame> decoded);
    };

    Runtime& runtime_;
    std::shared_ptr<Reel> reel_;
};

} // namespace molt::rgss
