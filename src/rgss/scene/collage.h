#pragma once

#include "draw/shelves.h"
#include "rgss/runtime.h"

#include <unordered_map>

namespace molt {
class Sheet;
}

namespace molt::rgss {

class Bitmap;

/// Copies of small bitmaps on one sheet, so that a crowd of different ones takes one draw and not one each.
/// It is made only for a game that draws such a crowd, and nothing on it is ever painted over.
class Collage final : public Part {
public:
    explicit Collage(Runtime& /*runtime*/) {}

    /// For each drawing of a living bitmap. Gives its place on `sheet`, which is empty if it has none.
    [[nodiscard]] PixelRect place_of(Bitmap& bitmap);
    [[nodiscard]] const std::shared_ptr<Sheet>& sheet() const { return sheet_; }

    void draw() override;

private:
    struct Copy {
        std::weak_ptr<Sheet> original; ///< Tells it from a later bitmap at the same address.
        std::uint64_t revision = 0;
        PixelRect place;
    };

    std::shared_ptr<Sheet> sheet_;
    std::unordered_map<const Bitmap*, Copy> copies_;
    Shelves shelves_;
    int frames_left_ = 0;

    // Of this frame.
    const Bitmap* last_ = nullptr;
    int changes_ = 0, left_off_ = 0;
};

} // namespace molt::rgss
