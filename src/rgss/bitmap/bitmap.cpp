#include "rgss/bitmap/bitmap.h"

#include "draw/sheet.h"
#include "rgss/bitmap/paint.h"
#include "rgss/text/font.h"

namespace molt::rgss {
namespace {

/// Of the pages of a bitmap that is too large for one. A multiple of a tile's side, so that none is cut.
constexpr int page_side = 2048;

} // namespace

Bitmap::Bitmap(Runtime& runtime) : Raster(runtime), font_(std::make_shared<Font>(runtime)) {}

void Bitmap::copy(const Bitmap& other) {
    copy_pixels(other);
    font_->copy(*other.font_);
}

void Bitmap::resized() {
    const auto [width, height] = size();
    const int side = std::max(width, height) > max_image_side ? page_side : max_image_side;
    pages_.clear();
    for (int y = 0; y < height; y += side)
        for (int x = 0; x < width; x += side) pages_.push_back({clipped({x, y, side, side}, size())});
}

void Bitmap::changed(PixelRect area) {
    for (Page& page : pages_)
        if (page.sheet) page.stale.add(intersection(area, page.area));
}

void Bitmap::game_reset() {
    if (runtime().version() == 3) dispose();
}

const std::shared_ptr<Sheet>& Bitmap::refreshed(Page& page) const {
    if (!page.sheet) {
        page.sheet = std::make_shared<Sheet>(cropped(pixels(), page.area));
        runtime().bytes_taken += 2 * page.sheet->pixels().data.size() * sizeof(Color); // with its texture
    }
    for (const PixelRect area : page.stale)
        page.sheet->paste(cropped(pixels(), area), area.x - page.area.x, area.y - page.area.y);
    page.stale.clear();
    return page.sheet;
}

const std::shared_ptr<Sheet>& Bitmap::sheet() {
    static const std::shared_ptr<Sheet> none;
    return pages_.size() == 1 ? refreshed(pages_[0]) : none;
}

void Bitmap::each_page(PixelRect part, VisitPage visit) {
    part = clipped(part, size());
    for (Page& page : pages_)
        if (!intersection(part, page.area).empty()) visit(refreshed(page), page.area);
}

void Bitmap::each_held(Visit visit) const {
    visit(font_.get());
}

} // namespace molt::rgss
