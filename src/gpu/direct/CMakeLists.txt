# Only molt-rgss uses it.
molt_layer(gpu_direct
    SOURCES bindings.cpp buffer.cpp constants.cpp context.cpp encoder.cpp passes.cpp pipelines.cpp texture.cpp
    USES gpu
    LINKS deps::wgpu)
