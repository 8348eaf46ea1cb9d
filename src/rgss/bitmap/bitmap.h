#pragma once

#include "draw/dirty_areas.h"
#include "rgss/bitmap/raster.h"

namespace molt {
class Sheet;
}

namespace molt::rgss {

class Font;

/// Pixels that can be shown and written on. The GPU has a copy, which catches up when it is next drawn.
class Bitmap final : public Raster {
public:
    /// A part of it, as the GPU has it.
    using VisitPage = FunctionRef<void(const std::shared_ptr<Sheet>& sheet, PixelRect area)>;

    explicit Bitmap(Runtime& runtime);

    /// Brings it to life with another's pixels and font.
    void copy(const Bitmap& other);

    [[nodiscard]] const Ptr<Font>& font() const { return font_; }

    /// Its copy for the GPU, brought up to date. Null if it is disposed of, or has a side over
    /// `max_image_side`.
    [[nodiscard]] const std::shared_ptr<Sheet>& sheet();
    /// Visits up-to-date sheets that together cover `part`, whatever its own size. Each holds all of its
    /// `area` of the bitmap. Within `max_image_side` there is only one.
    void each_page(PixelRect part, VisitPage visit);

    void each_held(Visit visit) const override;

private:
    struct Page {
        PixelRect area;
        std::shared_ptr<Sheet> sheet;
        DirtyAreas stale; ///< What the sheet lacks.
    };

    void resized() override;
    void changed(PixelRect area) override;
    void game_reset() override;
    const std::shared_ptr<Sheet>& refreshed(Page& page) const;

    Ptr<Font> font_;
    std::vector<Page> pages_;
};

} // namespace molt::rgss
