#include "rgss/bitmap/raster.h"

#include "rgss/bitmap/filters.h"
#include "rgss/bitmap/loading.h"
#include "rgss/bitmap/paint.h"
#include "rgss/bitmap/placeholder.h"

namespace molt::rgss {

/// Knows every raster, for what happens to them all.
class Raster::Roll final : public Part {
public:
    explicit Roll(Runtime& runtime) : runtime_(runtime) {}

    std::shared_ptr<std::vector<Raster*>> rasters = std::make_shared<std::vector<Raster*>>();

    bool file_saved(const std::string& path) override {
        std::vector<AnimationFrame> frames;
        for (Raster* raster : *rasters) {
            const std::optional<Source> source = raster->source_;
            if (!source || source->path != path) continue;
            if (frames.empty()) {
                const std::optional<Paths::File> file = runtime_.part<Paths>().find(path, Paths::Use::Exact);
                if (!file) return false;
                frames = decode_frames(runtime_, *file);
            }
            raster->assign(frames[std::min(source->frame, frames.size() - 1)].pixels,
                           Source{path, source->frame});
            raster->change_hue(source->hue);
        }
        return !frames.empty();
    }

    void reset() override {
        for (Raster* raster : *rasters) raster->game_reset();
    }

private:
    Runtime& runtime_;
};

Raster::Raster(Runtime& runtime)
    : runtime_(runtime), roll_(runtime.part<Roll>().rasters), place_in_roll_(roll_->size()) {
    roll_->push_back(this);
}

Raster::~Raster() {
    roll_->back()->place_in_roll_ = place_in_roll_;
    (*roll_)[place_in_roll_] = roll_->back();
    roll_->pop_back();
}

Size Raster::checked_size(std::int64_t width, std::int64_t height) {
    constexpr std::int64_t longest_side = 1'000'000, most_pixels = 1 << 28;
    if (width < 1 || height < 1) fail("failed to create bitmap: {}x{} has no pixels", width, height);
    if (width > longest_side || height > longest_side || width * height > most_pixels)
        fail("failed to create bitmap: {}x{} is over the limit of {} pixels, or {} a side", width, height,
             most_pixels, longest_side);
    return {static_cast<int>(width), static_cast<int>(height)};
}

void Raster::assign(Pixels pixels, std::optional<Source> source) {
    memory_.resize(runtime_, bytes_of(pixels.size));
    const bool same_size = pixels.size == size();
    pixels_ = std::move(pixels);
    source_ = std::move(source);
    come_alive();
    ++revision_;
    if (!same_size) resized();
    changed(whole(size()));
}

void Raster::assign_blank(int width, int height) {
    const Size wanted = checked_size(width, height);
    memory_.check(runtime_, bytes_of(wanted));
    assign(Pixels(wanted));
}

void Raster::copy_pixels(const Raster& other) {
    memory_.check(runtime_, bytes_of(other.size()));
    assign(other.pixels_, other.source_);
}

void Raster::load(std::string_view name) {
    if (const std::optional<Paths::File> file = runtime_.part<Paths>().read(name, Paths::Use::Image))
        assign(decode_still(runtime_, *file), Source{file->path});
    else
        assign(placeholder(name, runtime_.version()));
}

void Raster::edit(FunctionRef<PixelRect(Pixels&)> paint) {
    const PixelRect area = paint(pixels_);
    if (area.empty()) return;
    source_.reset();
    ++revision_;
    changed(area);
}

void Raster::change_hue(int degrees) {
    if (degrees == 0) return;
    ++revision_;
    changed(turn_hue(pixels_, degrees));
    if (source_) source_->hue = (source_->hue + degrees % 360) % 360;
}

void Raster::release() {
    pixels_ = {};
    memory_.release();
    source_.reset();
    ++revision_;
    resized();
}

} // namespace molt::rgss
