#include "draw/sheet.h"

#include "core/memory.h"
#include "gpu/texture.h"

#include <utility>

namespace molt {

Color premultiplied(Color color) {
    const auto scale = [&](std::uint8_t channel) {
        return static_cast<std::uint8_t>((channel * color.a + 127) / 255);
    };
    return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

Sheet::Sheet(Pixels pixels) : shape_{pixels.size}, pixels_(std::move(pixels)) {
    check_memory(pixels_.data.size() * sizeof(Color));
    dirty_.add({0, 0, size().width, size().height});
}

Sheet::Sheet(Size size) : shape_{size} {}

Sheet::Sheet(const gpu::TextureShape& shape, std::string texels)
    : shape_(shape), premultiplied_(false), texels_(std::move(texels)) {
    check_memory(texels_.size());
}

Sheet::~Sheet() = default;

void Sheet::paste(const Pixels& source, int x, int y) {
    for (int row = 0; row < source.size.height; ++row)
        std::copy_n(&source.at(0, row), source.size.width, &pixels_.at(x, y + row));
    dirty_.add({x, y, source.size.width, source.size.height});
    pasted_ = true;
}

gpu::Texture& Sheet::texture(gpu::Device& device) {
    if (!texture_) texture_ = std::make_unique<gpu::Texture>(device, shape_);
    if (!texels_.empty()) {
        const std::string texels = std::exchange(texels_, {});
        texture_->write({0, 0, size().width, size().height}, std::as_bytes(std::span(texels)));
    }
    for (const PixelRect area : dirty_) {
        Pixels part({area.width, area.height});
        for (int row = 0; row < area.height; ++row) {
            const Color* first = &pixels_.at(area.x, area.y + row);
            std::transform(first, first + area.width, &part.at(0, row), premultiplied);
        }
        texture_->write(area, std::as_bytes(std::span(part.data)));
    }
    dirty_.clear();
    return *texture_;
}

} // namespace molt
