#pragma once

#include "core/value.h"
#include "draw/effects/pictures.h"

namespace molt {

class GpuServices;

/// Sets `iChannelResolution` and `iChannelTime`, if the shader has them as Shadertoy declares them.
void describe_channels(Bindings& bindings, const std::array<Size, 4>& sizes, double time);

/// The images in a script's `bind`, as Shadertoy would give them to a shader.
class Channels {
public:
    /// For a shader in Shadertoy's form it records the passes that flip them, so make it before the call.
    Channels(GpuServices& gpu, PictureCopies& copies, const gpu::Program& program, Value bind);

    /// `GpuServices::set_values`, with the flipped images and what describes them. A channel that `bind`
    /// leaves out is described as being of the size `others`.
    void set_values(Bindings& bindings, double time, Size others = {}) const;

private:
    struct Flipped {
        std::string_view name;
        PictureCopies::Copy copy;
    };

    GpuServices& gpu_;
    Value bind_;
    std::array<Size, 4> sizes_;
    std::vector<Flipped> flipped_;
};

} // namespace molt
