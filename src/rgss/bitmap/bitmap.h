#pragma once

#include "media/pixels.h"
#include "rgss/object.h"

namespace molt {
class Sheet;
}

namespace molt::rgss {

/// An image in memory, with straight alpha.
class Bitmap final : public Disposable {
public:
    explicit Bitmap(Runtime& runtime) : runtime_(runtime) {}

    /// Brings it to life with these pixels.
    void assign(Pixels pixels);
    /// The same from a file of the game's, named as a script would.
    void load(std::string_view name);

    /// Empty once it is disposed of.
    [[nodiscard]] const Pixels& pixels() const { return pixels_; }
    [[nodiscard]] Size size() const { return pixels_.size; }
    /// Rises whenever the pixels change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Its copy for the GPU, brought up to date. Null if it is disposed of, or has a side over
    /// `max_image_side`.
    [[nodiscard]] const std::shared_ptr<Sheet>& sheet();

private:
    void release() override;

    Runtime& runtime_;
    Pixels pixels_;
    std::uint64_t revision_ = 0;
    std::shared_ptr<Sheet> sheet_;
};

} // namespace molt::rgss
