#pragma once

#include "rgss/bitmap/bitmap.h"

namespace molt::rgss {

/// Tells when something that was made from a bitmap is out of date.
class BitmapWatch {
public:
    /// Whether it is another bitmap than at the last call, or has been drawn on or disposed of since.
    [[nodiscard]] bool changed(const Ptr<Bitmap>& bitmap) {
        const Ptr<Bitmap> now = bitmap && !bitmap->disposed() ? bitmap : nullptr;
        const std::uint64_t revision = now ? now->revision() : 0;
        if (!seen_.owner_before(now) && !now.owner_before(seen_) && revision == revision_) return false;
        seen_ = now;
        revision_ = revision;
        return true;
    }

private:
    std::weak_ptr<Bitmap> seen_;
    std::uint64_t revision_ = 0;
};

} // namespace molt::rgss
