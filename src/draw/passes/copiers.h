#pragma once

#include "draw/sheet.h"
#include "gpu/program.h"

namespace molt {

class Passes;

/// The programs that copy one texture onto another. Each is made at first use.
class Copiers {
public:
    Copiers();

    /// The vertex stage for a shader that has none: three vertices cover the target, and give `uv` at
    /// location 0 and white at location 1.
    [[nodiscard]] gpu::Program::Entry full_screen() const;

    /// Draws one layer and level of a sheet over all of the current pass, replacing what is there. `halving`
    /// is for a target of half the size.
    void copy(Passes& passes, const std::shared_ptr<Sheet>& sheet, int layer, int mip, bool halving = false);

private:
    std::shared_ptr<const gpu::ShaderCode> code_;
    std::array<std::shared_ptr<gpu::Program>, 4> copies_; ///< By dimension.
};

} // namespace molt
