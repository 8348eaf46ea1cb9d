#pragma once

#include "draw/sheet.h"
#include "media/image.h"

#include <cstdint>
#include <vector>

namespace molt {

/// An SVG, rasterised at the sizes that it is shown at.
class VectorSheets {
public:
    VectorSheets(std::unique_ptr<VectorImage> image, std::shared_ptr<Sheet> at_own_size);

    /// The whole image at `scale` pixels a unit. A size that keeps changing gets the next power of two
    /// instead, so that an animation doesn't rasterise in every frame.
    [[nodiscard]] const std::shared_ptr<Sheet>& at_scale(Vec2 scale, std::uint64_t frame);

private:
    struct Raster {
        std::shared_ptr<Sheet> sheet;
        std::uint64_t last_shown = 0;
    };

    [[nodiscard]] Size size_at(Vec2 scale) const;
    [[nodiscard]] Raster* find(Size size);
    void start_frame(std::uint64_t frame);

    std::unique_ptr<VectorImage> image_;
    Size own_size_;
    std::vector<Raster> rasters_;
    std::vector<Size> missed_, missed_before_; ///< Exact sizes that this frame and the last went without.
    std::uint64_t frame_ = 0;
    bool just_appeared_ = true;
};

} // namespace molt
