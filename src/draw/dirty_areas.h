#pragma once

#include "core/geometry.h"

#include <cstdint>
#include <vector>

namespace molt {

/// A few rectangles that cover all the parts of an image that have changed, and little else.
class DirtyAreas {
public:
    /// `area` must be inside the image, or empty.
    void add(PixelRect area) {
        if (area.empty()) return;
        // How many pixels that hadn't changed would be covered if the two were joined.
        const auto waste = [&](PixelRect other) {
            return pixels(joined(other, area)) - pixels(other) - pixels(area);
        };
        while (!areas_.empty()) {
            const auto nearest = std::ranges::min_element(areas_, {}, waste);
            if (areas_.size() < most && waste(*nearest) > worth_an_upload) break;
            area = joined(*nearest, area);
            areas_.erase(nearest);
        }
        areas_.push_back(area);
    }
    void clear() { areas_.clear(); }

    [[nodiscard]] auto begin() const { return areas_.begin(); }
    [[nodiscard]] auto end() const { return areas_.end(); }

private:
    static constexpr std::size_t most = 8;
    /// In pixels. Fewer cost less to send again than one more upload does.
    static constexpr std::int64_t worth_an_upload = 4096;

    static std::int64_t pixels(PixelRect area) { return std::int64_t{area.width} * area.height; }
    static PixelRect joined(PixelRect a, PixelRect b) {
        const int x = std::min(a.x, b.x), y = std::min(a.y, b.y);
        return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
                std::max(a.y + a.height, b.y + b.height) - y};
    }

    std::vector<PixelRect> areas_;
};

} // namespace molt
