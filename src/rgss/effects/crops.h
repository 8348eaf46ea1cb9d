#pragma once

#include "draw/sheet.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/bitmap/paint.h"

#include <map>

namespace molt::rgss {

/// Parts of bitmaps as sheets that never change, so that what is made from one can be kept.
class Crops {
public:
    /// `area` is inside the bitmap, and no larger than a sheet may be.
    [[nodiscard]] const std::shared_ptr<Sheet>& sheet(const Ptr<Bitmap>& bitmap, PixelRect area) {
        Crop& crop = crops_[{bitmap.get(), {area.x, area.y, area.width, area.height}}];
        if (crop.bitmap.expired() || crop.revision != bitmap->revision())
            crop = {bitmap, bitmap->revision(), std::make_shared<Sheet>(cropped(bitmap->pixels(), area))};
        crop.used = true;
        return crop.sheet;
    }

    /// Frees those that have not been asked for since the last call.
    void age() {
        std::erase_if(crops_, [](const auto& entry) { return !entry.second.used; });
        for (auto& [key, crop] : crops_) crop.used = false;
    }

private:
    struct Crop {
        std::weak_ptr<Bitmap> bitmap;
        std::uint64_t revision = 0;
        std::shared_ptr<Sheet> sheet;
        bool used = false;
    };

    std::map<std::pair<const Bitmap*, std::array<int, 4>>, Crop> crops_;
};

} // namespace molt::rgss
