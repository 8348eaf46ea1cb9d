#pragma once

#include "draw/effects/stages.h"

namespace molt {

/// The part of a premultiplied sheet that an effect is put on.
struct Picture {
    std::shared_ptr<Sheet> sheet;
    std::array<float, 4> uv{0, 0, 1, 1}; ///< Its left, top, right and bottom.

    [[nodiscard]] Size size() const;
};

/// A format with alpha that loses nothing of `sheet`, which 2D drawing can read.
[[nodiscard]] gpu::Format layer_format(const Sheet& sheet);

/// Copies pictures into the form in which shaders read them.
class PictureCopies {
public:
    /// Good for as long as it lives, which is no longer than a frame.
    struct Copy {
        std::shared_ptr<Sheet> sheet;
        ScratchSheets::Loan loan;
    };

    PictureCopies(Passes& passes, EffectStages& stages) : passes_(passes), stages_(stages) {}

    /// The picture alone, with straight alpha. The copy of one that can't change is kept.
    [[nodiscard]] Copy straight(const Picture& picture, bool upside_down);
    /// A flat sheet of floats upside down, and otherwise as it is.
    [[nodiscard]] Copy flipped(const std::shared_ptr<Sheet>& sheet);

    /// Frees the copies that have not been asked for since the last call.
    void age();

private:
    struct Kept {
        std::shared_ptr<Sheet> source, copy; ///< Holding the source keeps its address from being reused.
        bool used = true;
    };

    [[nodiscard]] Copy borrow(const gpu::TextureShape& shape);

    Passes& passes_;
    EffectStages& stages_;
    std::map<std::pair<const Sheet*, std::array<float, 4>>, Kept> kept_;
    std::size_t kept_bytes_ = 0;
};

} // namespace molt
