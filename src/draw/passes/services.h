#pragma once

#include "draw/effects.h"
#include "draw/passes/buffers.h"
#include "draw/passes/passes.h"
#include "draw/passes/readbacks.h"
#include "draw/passes/shaders.h"
#include "draw/passes/textures.h"

namespace molt {

struct Sampler : Resource {
    gpu::SamplerState state;
};

/// All that a game has of the GPU beyond 2D drawing. None of it costs anything until it is used.
class GpuServices {
public:
    GpuServices(Files& files, Canvas& canvas, Images& all_images, gpu::DeviceSource& devices);

    Images& images;
    Passes passes;
    Shaders shaders;
    Textures textures;
    ResourceCache<NamedBuffer> buffers;
    ResourceCache<Sampler> samplers;
    Readbacks readbacks;
    Effects effects{*this};
    std::int64_t buffer_uploads = 0;

    /// Sets what a script's table names: uniforms, members of them, images, samplers and buffers. It may be
    /// nil.
    void set_values(Bindings& bindings, Value table) const;

    /// See `ResourceCache::age`.
    bool age();

private:
    /// Sets a parameter, or from a record those whose names go on from `name` with a dot. False if there are
    /// none.
    bool set_named(Bindings& bindings, std::string_view name, Value value) const;
    void set_members(Bindings& bindings, const Bindings::Parameter& parameter, Value record) const;
    void set_value(Bindings& bindings, const Bindings::Parameter& parameter, Value value) const;
    void set_resource(Bindings& bindings, const Bindings::Parameter& parameter, Value value) const;
};

} // namespace molt
