#include "draw/glyph_atlas.h"

#include "draw/text/raster.h"

namespace molt {
namespace {

/// The first page is small, since a game with little text would spend much of its start-up on a large one.
constexpr int first_page_side = 256, page_side = 1024;
constexpr int max_pages = 16;
constexpr float max_pixels_per_em = 512;
constexpr float sizes_per_pixel = 4;
constexpr int border = glyph_border;

} // namespace

float GlyphAtlas::nearest_size(float pixels_per_em) {
    return std::round(std::clamp(pixels_per_em, 1.f, max_pixels_per_em) * sizes_per_pixel) / sizes_per_pixel;
}

const GlyphAtlas::Glyph& GlyphAtlas::glyph(Face& face, std::uint32_t index, float pixels_per_em, int shift) {
    const auto size = static_cast<std::uint64_t>(pixels_per_em * sizes_per_pixel);
    const std::uint64_t key = std::uint64_t{Typesetter::id(face)} << 32 |
                              std::uint64_t{index & 0xffff} << 16 |
                              (size * shifts + static_cast<std::uint64_t>(shift));
    if (const auto found = glyphs_.find(key); found != glyphs_.end()) return found->second;

    if (pages_ > max_pages) clear();
    return glyphs_[key] =
               pack(typesetter_.rasterize(face, index, pixels_per_em, static_cast<float>(shift) / shifts));
}

void GlyphAtlas::clear() {
    glyphs_.clear();
    page_.reset();
    pages_ = 0;
}

PixelRect GlyphAtlas::make_room(Size size) {
    if (page_ && shelf_.width + size.width > page_->size().width)
        shelf_ = {0, shelf_.y + shelf_.height, 0, 0};
    if (!page_ || size.width > page_->size().width || shelf_.y + size.height > page_->size().height) {
        const int side =
            page_ || std::max(size.width, size.height) > first_page_side ? page_side : first_page_side;
        if (page_ && page_->size().width == first_page_side) { // so that texts go on needing one page only
            glyphs_.clear();
            pages_ = 0;
        }
        page_ = std::make_shared<Sheet>(Pixels({std::max(side, size.width), std::max(side, size.height)}));
        shelf_ = {};
        ++pages_;
    }
    const PixelRect room{shelf_.width, shelf_.y, size.width, size.height};
    shelf_.width += size.width;
    shelf_.height = std::max(shelf_.height, size.height);
    return room;
}

GlyphAtlas::Glyph GlyphAtlas::pack(const GlyphImage& image) {
    if (image.pixels.size.empty()) return {};
    const PixelRect room =
        make_room({image.pixels.size.width + 2 * border, image.pixels.size.height + 2 * border});
    page_->paste(image.pixels, room.x + border, room.y + border);

    const auto real = [](int value) { return static_cast<float>(value); };
    const float across = real(page_->size().width), down = real(page_->size().height);
    return {page_,
            {{real(room.width), 0},
             {0, real(room.height)},
             {real(image.left - border), real(image.top - border)}},
            {real(room.x) / across, real(room.y) / down, real(room.x + room.width) / across,
             real(room.y + room.height) / down},
            image.colored};
}

} // namespace molt
