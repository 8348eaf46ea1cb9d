#include "rgss/bitmap/bitmap.h"

#include "draw/sheet.h"
#include "media/image.h"
#include "media/lenient_png.h"
#include "rgss/bitmap/filters.h"
#include "rgss/bitmap/paint.h"
#include "rgss/files/paths.h"
#include "rgss/text/font.h"

#include <cctype>

namespace molt::rgss {
namespace {

constexpr std::int64_t longest_side = 1'000'000, most_pixels = 1 << 28;

/// Of the pages of a bitmap that is too large for one. A multiple of a tile's side, so that none is cut.
constexpr int page_side = 2048;

Pixels decode(const Paths::File& file) {
    try {
        if (file.bytes.starts_with("\x89PNG"))
            return decode_png_leniently(file.bytes, [](std::int64_t width, std::int64_t height) {
                return Bitmap::checked_size(width, height);
            });
        return decode_image(file.bytes).pixels;
    } catch (const Error& error) {
        fail("{}: {}", file.path, std::string_view(error.what()));
    }
}

/// A chequerboard that lets what is under it show.
Pixels placeholder(std::string name) {
    Pixels pixels({128, 128}, Color::rgb(0x202030, 160));
    for (int y = 0; y < 128; y += 16)
        for (int x = y % 32; x < 128; x += 32) fill(pixels, {x, y, 16, 16}, Color::rgb(0x702070, 160));
    // From VX on, the colours of text are read from this corner of the window skin.
    for (char& c : name) c = c == '\\' ? '/' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (name.find("system/window") != std::string::npos) fill(pixels, {64, 96, 64, 32}, white);
    return pixels;
}

} // namespace

/// Knows every bitmap, for what happens to them all.
class Bitmap::Roll final : public Part {
public:
    explicit Roll(Runtime& runtime) : runtime_(runtime) {}

    std::shared_ptr<std::vector<Bitmap*>> bitmaps = std::make_shared<std::vector<Bitmap*>>();

    bool file_saved(const std::string& path) override {
        std::optional<Pixels> saved;
        for (Bitmap* bitmap : *bitmaps) {
            const std::optional<Source> source = bitmap->source_;
            if (!source || source->path != path) continue;
            if (!saved) {
                const std::optional<Paths::File> file = runtime_.part<Paths>().read(path, Paths::Use::Exact);
                if (!file) return false;
                saved = decode(*file);
            }
            bitmap->assign(*saved);
            bitmap->source_ = {path};
            bitmap->change_hue(source->hue);
        }
        return saved.has_value();
    }

    void reset() override {
        if (runtime_.version() < 3) return;
        for (Bitmap* bitmap : *bitmaps) bitmap->dispose();
    }

private:
    Runtime& runtime_;
};

Bitmap::Bitmap(Runtime& runtime)
    : runtime_(runtime), roll_(runtime.part<Roll>().bitmaps), place_in_roll_(roll_->size()),
      font_(std::make_shared<Font>(runtime)) {
    roll_->push_back(this);
}

Bitmap::~Bitmap() {
    roll_->back()->place_in_roll_ = place_in_roll_;
    (*roll_)[place_in_roll_] = roll_->back();
    roll_->pop_back();
}

Size Bitmap::checked_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) fail("failed to create bitmap: {}x{} has no pixels", width, height);
    if (width > longest_side || height > longest_side || width * height > most_pixels)
        fail("failed to create bitmap: {}x{} is over the limit of {} pixels, or {} a side", width, height,
             most_pixels, longest_side);
    return {static_cast<int>(width), static_cast<int>(height)};
}

void Bitmap::assign(Pixels pixels) {
    const bool same_size = pixels.size == size();
    pixels_ = std::move(pixels);
    runtime_.bytes_taken += pixels_.data.size() * sizeof(Color);
    source_.reset();
    come_alive();
    if (!same_size) {
        const auto [width, height] = size();
        const int side = std::max(width, height) > max_image_side ? page_side : max_image_side;
        pages_.clear();
        for (int y = 0; y < height; y += side)
            for (int x = 0; x < width; x += side) pages_.push_back({clipped({x, y, side, side}, size())});
    }
    changed(whole(size()));
}

void Bitmap::load(std::string_view name) {
    const std::optional<Paths::File> file = runtime_.part<Paths>().read(name, Paths::Use::Image);
    assign(file ? decode(*file) : placeholder(std::string(name)));
    if (file) source_ = {file->path};
}

void Bitmap::copy(const Bitmap& other) {
    assign(other.pixels_);
    source_ = other.source_;
    font_->copy(*other.font_);
}

void Bitmap::edit(FunctionRef<PixelRect(Pixels&)> paint) {
    const PixelRect area = paint(pixels_);
    if (area.empty()) return;
    source_.reset();
    changed(area);
}

void Bitmap::change_hue(int degrees) {
    if (degrees == 0) return;
    changed(turn_hue(pixels_, degrees));
    if (source_) source_->hue = (source_->hue + degrees % 360) % 360;
}

void Bitmap::changed(PixelRect area) {
    ++revision_;
    for (Page& page : pages_)
        if (page.sheet) page.stale = joined(page.stale, intersection(area, page.area));
}

const std::shared_ptr<Sheet>& Bitmap::refreshed(Page& page) const {
    if (!page.sheet) {
        page.sheet = std::make_shared<Sheet>(cropped(pixels_, page.area));
        runtime_.bytes_taken += 2 * page.sheet->pixels().data.size() * sizeof(Color); // with its texture
    } else if (!page.stale.empty()) {
        page.sheet->paste(cropped(pixels_, page.stale), page.stale.x - page.area.x,
                          page.stale.y - page.area.y);
        page.stale = {};
    }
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

void Bitmap::release() {
    pixels_ = {};
    pages_.clear();
    source_.reset();
    ++revision_;
}

} // namespace molt::rgss
