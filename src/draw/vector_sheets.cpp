#include "draw/vector_sheets.h"

namespace molt {
namespace {

constexpr std::size_t max_exact_rasters = 8;
constexpr std::uint64_t frames_kept = 120;
constexpr float max_raster_side = 4096;

float next_power_of_two(float scale) {
    return std::exp2(std::ceil(std::log2(scale)));
}

} // namespace

VectorSheets::VectorSheets(std::unique_ptr<VectorImage> image, std::shared_ptr<Sheet> at_own_size)
    : image_(std::move(image)), own_size_(at_own_size->size()), rasters_{{std::move(at_own_size)}} {}

Size VectorSheets::size_at(Vec2 scale) const {
    const auto side = [](int own, float by) {
        const auto units = static_cast<float>(own);
        return static_cast<int>(
            std::fmin(std::fmax(std::round(units * by), 1.f), std::max(units, max_raster_side)));
    };
    return {side(own_size_.width, scale.x), side(own_size_.height, scale.y)};
}

VectorSheets::Raster* VectorSheets::find(Size size) {
    const auto found =
        std::ranges::find(rasters_, size, [](const Raster& raster) { return raster.sheet->size(); });
    return found == rasters_.end() ? nullptr : &*found;
}

void VectorSheets::start_frame(std::uint64_t frame) {
    just_appeared_ = frame_ == 0 || frame > frame_ + 1;
    frame_ = frame;
    missed_before_.swap(missed_);
    missed_.clear();
    std::erase_if(rasters_, [&](const Raster& raster) { return raster.last_shown + frames_kept < frame; });
}

const std::shared_ptr<Sheet>& VectorSheets::at_scale(Vec2 scale, std::uint64_t frame) {
    if (frame != frame_) start_frame(frame);
    Size size = size_at(scale);
    Raster* raster = find(size);
    if (!raster) {
        const bool steady = just_appeared_ || std::ranges::find(missed_before_, size) != missed_before_.end();
        if (!steady || rasters_.size() >= max_exact_rasters) {
            if (missed_.size() < max_exact_rasters) missed_.push_back(size);
            size = size_at({next_power_of_two(scale.x), next_power_of_two(scale.y)});
            raster = find(size);
        }
    }
    if (!raster) raster = &rasters_.emplace_back(std::make_shared<Sheet>(image_->rasterize(size)));
    raster->last_shown = frame;
    return raster->sheet;
}

} // namespace molt
