#pragma once

#include "core/geometry.h"
#include "gpu/render_state.h"
#include "rgss/runtime.h"

#include <array>

namespace molt {
class Passes;
class Sheet;
namespace gpu {
class Program;
struct ShaderCode;
} // namespace gpu
} // namespace molt

namespace molt::rgss {

/// A parallelogram, as pieces.wgsl reads it.
struct Piece {
    Affine frame;              ///< From the unit square to clip space.
    std::array<float, 4> part; ///< Left, top, right and bottom, in fractions of the sheet.
    std::array<float, 4> tint; ///< Each shading gives it its own meaning.
    std::array<float, 4> tone, color;
};

/// What pieces must share, besides their sheet, to be drawn in one call.
struct Style {
    enum class Shading { Plain, Solid, Toned, Aligned, Veil, Enlarged, Reduced };

    Shading shading = Shading::Plain;
    gpu::Blend blend = gpu::Blend::Alpha;
    gpu::Filter filter = gpu::Filter::Nearest;
    gpu::Wrap wrap = gpu::Wrap::Clamp;

    friend bool operator==(const Style&, const Style&) = default;
};

/// Gathers runs of pieces into instanced draws. The canvas's own quads have no tone, and each change between
/// those and a program's would start a render pass, so everything comes this way.
class Batcher final : public Part {
public:
    explicit Batcher(Runtime& runtime);

    void add(const std::shared_ptr<Sheet>& sheet, const Style& style, const Piece& piece) {
        if (sheet != sheet_ || style != style_) {
            flush();
            sheet_ = sheet;
            style_ = style;
        }
        pieces_.push_back(piece);
    }
    /// Must come before the target or the clip changes. Only a veil takes a mask.
    void flush(const std::shared_ptr<Sheet>& mask = nullptr);
    /// Forgets what is waiting.
    void drop() {
        pieces_.clear();
        sheet_.reset();
    }

private:
    Passes& passes_;
    std::shared_ptr<const gpu::ShaderCode> code_;
    std::array<std::shared_ptr<gpu::Program>, 7> programs_; ///< By shading, each made at first use.
    std::shared_ptr<Sheet> sheet_;
    Style style_;
    std::vector<Piece> pieces_;
};

} // namespace molt::rgss
