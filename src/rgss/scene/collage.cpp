#include "rgss/scene/collage.h"

#include "draw/sheet.h"
#include "rgss/bitmap/bitmap.h"

namespace molt::rgss {
namespace {

constexpr int longest_side = 64;
/// Rows that are a power of two apart would crowd a software rasteriser's cache.
constexpr Size sheet_size{1040, 2048};
/// A frame with this many changes from one small bitmap to another has a crowd.
constexpr int crowd = 256;
/// Once in so many frames, it is dropped if the crowd has gone, or begun again if much of that is left off
/// it.
constexpr int between_reviews = 600;

} // namespace

PixelRect Collage::place_of(Bitmap& bitmap) {
    if (std::max(bitmap.size().width, bitmap.size().height) > longest_side) return {};
    if (std::exchange(last_, &bitmap) != &bitmap) ++changes_;
    if (!sheet_) return {};
    Copy& copy = copies_[&bitmap];
    if (copy.original.lock() != bitmap.sheet()) {
        copy = {bitmap.sheet(), bitmap.revision(), shelves_.take(bitmap.size())};
        if (!copy.place.empty()) sheet_->paste(bitmap.pixels(), copy.place.x, copy.place.y);
    }
    if (copy.revision != bitmap.revision()) copy.place = {}; // it is likely to change again
    if (copy.place.empty()) ++left_off_;
    return copy.place;
}

void Collage::draw() {
    const bool crowded = std::exchange(changes_, 0) >= crowd;
    const bool stale = std::exchange(left_off_, 0) >= crowd / 2;
    if (sheet_ && --frames_left_ > 0) return;
    frames_left_ = between_reviews;
    if (sheet_ && crowded && !stale) return;
    sheet_ = crowded ? std::make_shared<Sheet>(Pixels(sheet_size)) : nullptr;
    copies_.clear();
    shelves_ = Shelves(sheet_size);
}

} // namespace molt::rgss
