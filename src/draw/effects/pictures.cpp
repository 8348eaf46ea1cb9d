#include "draw/effects/pictures.h"

namespace molt {
namespace {

/// A region that scrolls is another picture in every frame. Beyond this, copies are made afresh.
constexpr std::size_t most_kept_bytes = std::size_t{128} << 20, most_kept = 4096;

} // namespace

Size Picture::size() const {
    const auto side = [](float fraction, int whole) {
        const float pixels = std::round(fraction * static_cast<float>(whole));
        return static_cast<int>(std::clamp<float>(pixels, 1, max_image_side));
    };
    return {side(uv[2] - uv[0], sheet->size().width), side(uv[3] - uv[1], sheet->size().height)};
}

gpu::Format layer_format(const Sheet& sheet) {
    const gpu::Format format = sheet.shape().format;
    if (info(format).channel == gpu::FormatInfo::Channel::Half) return gpu::Format::Rgba16f;
    return format == gpu::Format::Rgba8Srgb ? format : gpu::Format::Rgba8;
}

PictureCopies::Copy PictureCopies::borrow(const gpu::TextureShape& shape) {
    ScratchSheets::Loan loan = passes_.scratch().borrow(shape);
    std::shared_ptr<Sheet> sheet = loan.sheet();
    return {std::move(sheet), std::move(loan)};
}

PictureCopies::Copy PictureCopies::straight(const Picture& picture, bool upside_down) {
    std::array<float, 4> part = picture.uv;
    if (upside_down) std::swap(part[1], part[3]);
    const std::pair<const Sheet*, std::array<float, 4>> key(picture.sheet.get(), part);
    if (const auto known = kept_.find(key); known != kept_.end()) {
        known->second.used = true;
        return {known->second.copy};
    }

    const gpu::TextureShape shape{picture.size(), layer_format(*picture.sheet)};
    const bool keep = !picture.sheet->is_target() && kept_.size() < most_kept &&
                      kept_bytes_ + shape.bytes() <= most_kept_bytes;
    Copy copy = keep ? Copy{std::make_shared<Sheet>(shape)} : borrow(shape);
    stages_.draw_onto(copy.sheet, [&] {
        Bindings& bindings = stages_.bind("straighten");
        bindings.set_texture("picture", picture.sheet);
        bindings.set_sampler("picker", {});
        bindings.set_uniform("part", part);
        stages_.draw();
    });
    if (keep) {
        kept_[key] = {picture.sheet, copy.sheet};
        kept_bytes_ += shape.bytes();
    }
    return copy;
}

PictureCopies::Copy PictureCopies::flipped(const std::shared_ptr<Sheet>& sheet) {
    const gpu::TextureShape& shape = sheet->shape();
    Copy copy = borrow({.size = shape.size, .format = shape.format, .mips = shape.mips});
    stages_.draw_onto(copy.sheet, [&] {
        stages_.bind("flip").set_texture("picture", sheet);
        stages_.draw();
    });
    return copy;
}

void PictureCopies::age() {
    std::erase_if(kept_, [](const auto& entry) { return !entry.second.used; });
    kept_bytes_ = 0;
    for (auto& [key, kept] : kept_) {
        kept.used = false;
        kept_bytes_ += kept.copy->shape().bytes();
    }
}

} // namespace molt
