#pragma once

// The classes, choices and options tables of molt.gpu.

#include "api/images.h"
#include "draw/passes/services.h"

namespace molt::api {

template <>
struct Class<LoadedShader> {
    static constexpr std::string_view name = "Shader",
                                      doc = "WGSL, GLSL or Slang, which reloads when its files are saved.";
    static LoadedShader* find(Engine& engine, Handle<LoadedShader> handle) {
        return engine.gpu().shaders.find(handle);
    }
};

template <>
struct Class<NamedBuffer> {
    static constexpr std::string_view
        name = "Buffer",
        doc = "Memory on the GPU, for vertices, indices, instances, uniforms or storage.";
    static NamedBuffer* find(Engine& engine, Handle<NamedBuffer> handle) {
        return engine.gpu().buffers.find(handle);
    }
};

template <>
struct Class<Sampler> {
    static constexpr std::string_view name = "Sampler",
                                      doc = "How a shader reads between and beyond a texture's texels.";
    static Sampler* find(Engine& engine, Handle<Sampler> handle) {
        return engine.gpu().samplers.find(handle);
    }
};

template <>
struct Class<Readback> {
    static constexpr std::string_view name = "Readback",
                                      doc = "A copy of an image or a buffer, on its way from the GPU.";
    static Readback* find(Engine& engine, Handle<Readback> handle) {
        return engine.gpu().readbacks.find(handle);
    }
};

template <>
struct Enum<gpu::Format> {
    static constexpr std::string_view
        name = "TextureFormat",
        doc = "A texel's channels: bytes read as 0 to 1, 16-bit or 32-bit floats, or unsigned integers.";
    static constexpr auto values = gpu::format_names;
};

template <>
struct Enum<gpu::Dimension> {
    static constexpr std::string_view name = "TextureKind",
                                      doc = "A cube has six layers, in the order +x, -x, +y, -y, +z, -z.";
    static constexpr std::array<std::string_view, 4> values{"2d", "cube", "array", "3d"};
};

enum class NumberFormat { F32, I32, U32, U16 };

[[nodiscard]] constexpr gpu::Scalar scalar_of(NumberFormat format) {
    return format == NumberFormat::U16 ? gpu::Scalar::U16 : static_cast<gpu::Scalar>(format);
}

template <>
struct Enum<NumberFormat> {
    static constexpr std::string_view name = "NumberFormat", doc = "How a buffer holds its numbers.";
    static constexpr std::array<std::string_view, 4> values{"f32", "i32", "u32", "u16"};
};

template <>
struct Enum<gpu::Topology> {
    static constexpr std::string_view name = "Topology", doc = "What a draw's vertices make.";
    static constexpr std::array<std::string_view, 5> values{"triangles", "triangle_strip", "lines",
                                                            "line_strip", "points"};
};

template <>
struct Enum<gpu::Cull> {
    static constexpr std::string_view
        name = "Cull",
        doc = "The side of triangles to leave out. From the front, their corners go anticlockwise.";
    static constexpr std::array<std::string_view, 3> values{"none", "back", "front"};
};

template <>
struct Enum<gpu::Compare> {
    static constexpr std::string_view name = "Compare", doc = "How a new value must stand to the stored one.";
    static constexpr std::array<std::string_view, 8> values{
        "never", "less", "equal", "less_equal", "greater", "not_equal", "greater_equal", "always"};
};

template <>
struct Enum<gpu::StencilAction> {
    static constexpr std::string_view name = "StencilAction",
                                      doc = "What happens to a pixel's stencil value.";
    static constexpr std::array<std::string_view, 8> values{
        "keep", "zero", "replace", "invert", "increment", "decrement", "increment_wrap", "decrement_wrap"};
};

template <>
struct Enum<gpu::Wrap> {
    static constexpr std::string_view name = "Wrap", doc = "What lies beyond a texture's edge.";
    static constexpr std::array<std::string_view, 3> values{"clamp", "repeat", "mirror"};
};

enum class ShaderBlend { Replace, Alpha, Premultiplied, Add, Subtract, Multiply, Screen };

template <>
struct Enum<ShaderBlend> {
    static constexpr std::string_view
        name = "ShaderBlend",
        doc = "How a shader's result combines with what is there. \"alpha\", \"add\" and "
              "\"subtract\" weigh it by its alpha.";
    static constexpr std::array<std::string_view, 7> values{"replace",  "alpha",    "premultiplied", "add",
                                                            "subtract", "multiply", "screen"};
};

template <>
struct Enum<gpu::BlendState::Operation> {
    static constexpr std::string_view name = "BlendOperation", doc = "How the two weighed values combine.";
    static constexpr std::array<std::string_view, 5> values{"add", "subtract", "reverse_subtract", "min",
                                                            "max"};
};

template <>
struct Enum<gpu::BlendState::Factor> {
    static constexpr std::string_view name = "BlendFactor", doc = "What a value is weighed by.";
    static constexpr std::array<std::string_view, 10> values{"zero",         "one",
                                                             "source",       "one_minus_source",
                                                             "source_alpha", "one_minus_source_alpha",
                                                             "target",       "one_minus_target",
                                                             "target_alpha", "one_minus_target_alpha"};
};

template <>
struct Record<gpu::BlendState::Rule> {
    using Rule = gpu::BlendState::Rule;
    static constexpr std::string_view name = "BlendRule", doc = "One of a blend's two equations.";
    static void fields(auto&& field) {
        field("operation", &Rule::operation, "\"add\" by default.");
        field("source", &Rule::source, "For the shader's result; \"one\".");
        field("target", &Rule::target, "For what is there; \"zero\".");
    }
};

template <>
struct Record<gpu::BlendState> {
    static constexpr std::string_view name = "CustomBlend", doc = "A blend, spelt out.";
    static void fields(auto&& field) {
        field("color", &gpu::BlendState::color, "For red, green and blue.");
        field("alpha", &gpu::BlendState::alpha, "For alpha.");
    }
};

struct StencilOptions : gpu::StencilState {
    std::uint8_t reference = 0;
};

template <>
struct Record<StencilOptions> {
    static constexpr std::string_view name = "StencilOptions",
                                      doc = "A draw's stencil test, and what it writes there.";
    static void fields(auto&& field) {
        field("compare", &StencilOptions::compare, "Of `reference` with the pixel's value; \"always\".");
        field("reference", &StencilOptions::reference, "From 0, the default, to 255.");
        field("pass", &StencilOptions::pass, "Where both tests pass; \"keep\".");
        field("fail", &StencilOptions::fail, "Where this test fails; \"keep\".");
        field("depth_fail", &StencilOptions::depth_fail, "Where only the depth test fails; \"keep\".");
        field("read_mask", &StencilOptions::read_mask, "The bits that are compared; 255.");
        field("write_mask", &StencilOptions::write_mask, "The bits that are written; 255.");
    }
};

struct ShaderOptions {
    std::string_view vertex, fragment, compute;
    Value constants;
};

template <>
struct Record<ShaderOptions> {
    static constexpr std::string_view name = "ShaderOptions", doc = "Which parts of a shader to use.";
    static void fields(auto&& field) {
        field("vertex", &ShaderOptions::vertex, "The vertex entry point, if there are several.");
        field("fragment", &ShaderOptions::fragment, "The fragment entry point, if there are several.");
        field("compute", &ShaderOptions::compute, "The compute entry point, if there are several.");
        field("constants", &ShaderOptions::constants, "Numbers or booleans for its overrides, by name.");
    }
};

struct BufferOptions {
    NumberFormat format = NumberFormat::F32;
    std::vector<std::string> fields;
    std::optional<Ref<LoadedShader>> shader;
    std::optional<std::string_view> binding;
};

template <>
struct Record<BufferOptions> {
    static constexpr std::string_view name = "BufferOptions", doc = "How a buffer's data is laid out.";
    static void fields(auto&& field) {
        field("format", &BufferOptions::format, R"("f32" by default. Indices need "u32" or "u16".)");
        field("fields", &BufferOptions::fields,
              "The names of the vertex inputs that its numbers feed, in order.");
        field("shader", &BufferOptions::shader, "With `binding`, lays the data out as that shader reads it.");
        field("binding", &BufferOptions::binding, "The name of a storage or uniform buffer in `shader`.");
    }
};

template <>
struct Record<Textures::FileOptions> {
    static constexpr std::string_view name = "TextureOptions", doc = "How an image file becomes a texture.";
    static void fields(auto&& field) {
        field("srgb", &Textures::FileOptions::srgb, "Makes shaders read its colours as linear light; false.");
        field("mipmaps", &Textures::FileOptions::mipmaps, "True by default.");
    }
};

struct TextureDataOptions {
    gpu::Format format = gpu::Format::Rgba8;
    gpu::Dimension kind = gpu::Dimension::Flat;
    std::optional<int> layers;
    bool mipmaps = false, storage = false;
};

template <>
struct Record<TextureDataOptions> {
    static constexpr std::string_view name = "TextureDataOptions", doc = "What kind of texture to make.";
    static void fields(auto&& field) {
        field("format", &TextureDataOptions::format, "\"rgba8\" by default.");
        field("kind", &TextureDataOptions::kind, "\"2d\" by default.");
        field("layers", &TextureDataOptions::layers, "Of an array, or the depth of a 3D texture.");
        field("mipmaps", &TextureDataOptions::mipmaps,
              "Gives it smaller levels, which follow what is drawn on it.");
        field("storage", &TextureDataOptions::storage, "Lets shaders write to it.");
    }
};

struct TargetOptions : TextureDataOptions {
    std::optional<int> width, height;
    std::optional<float> scale;
    int samples = 1;
};

template <>
struct Record<TargetOptions> {
    static constexpr std::string_view name = "TargetOptions", doc = "What kind of target to make.";
    static void fields(auto&& field) {
        field("width", &TargetOptions::width, "In pixels. Without it the target follows the screen's size.");
        field("height", &TargetOptions::height, "In pixels; `width` by default.");
        field("scale", &TargetOptions::scale, "Of the screen's size, up to 4; 1.");
        field("samples", &TargetOptions::samples, "4 makes the passes onto it multisampled; 1.");
        Record<TextureDataOptions>::fields(field);
    }
};

struct SamplerOptions {
    gpu::Filter filter = gpu::Filter::Linear;
    gpu::Wrap wrap = gpu::Wrap::Clamp;
    std::optional<gpu::Wrap> wrap_y;
    int anisotropy = 1;
    gpu::Compare compare = gpu::Compare::LessEqual;
};

template <>
struct Record<SamplerOptions> {
    static constexpr std::string_view name = "SamplerOptions", doc = "How a texture is read.";
    static void fields(auto&& field) {
        field("filter", &SamplerOptions::filter, "Between texels and between mipmaps; \"linear\".");
        field("wrap", &SamplerOptions::wrap, "\"clamp\" by default.");
        field("wrap_y", &SamplerOptions::wrap_y, "If it is to differ from `wrap`.");
        field("anisotropy", &SamplerOptions::anisotropy,
              "Sharpens what is seen at a slant: from 1, the default, to 16.");
        field("compare", &SamplerOptions::compare,
              "Where the shader has a comparison sampler; \"less_equal\".");
    }
};

struct GpuPassOptions {
    std::optional<std::variant<Ref<Image>, List<Ref<Image>>>> target;
    Value clear;
    std::variant<bool, Ref<Image>> depth = false;
    std::variant<bool, float> clear_depth = true;
    std::variant<bool, std::uint8_t> clear_stencil = true;
    std::optional<int> samples;
    int layer = 0, mip = 0;
};

template <>
struct Record<GpuPassOptions> {
    static constexpr std::string_view name = "PassOptions",
                                      doc = "What a pass draws onto, and how it starts.";
    static void fields(auto&& field) {
        field("target", &GpuPassOptions::target,
              "One or several, of which one may be of depth. By default, where drawing is going.");
        field("clear", &GpuPassOptions::clear,
              "A colour, or a list with one for each target. By default they keep their pictures.");
        field("depth", &GpuPassOptions::depth,
              "A depth target, or true for a depth and stencil buffer of the pass's own.");
        field("clear_depth", &GpuPassOptions::clear_depth,
              "From 0 to 1, the default; false keeps what a depth target holds.");
        field("clear_stencil", &GpuPassOptions::clear_stencil,
              "From 0, the default, to 255; false keeps it.");
        field("samples", &GpuPassOptions::samples,
              "1, or 4 for smooth edges. By default, what the targets were made with.");
        field("layer", &GpuPassOptions::layer, "The face of a cube or the layer of an array, from 0.");
        field("mip", &GpuPassOptions::mip, "The level to draw onto, from 0.");
    }
};

struct DrawOptions {
    Value bind;
    std::optional<std::uint32_t> count, instance_count;
    std::uint32_t first = 0;
    std::optional<std::variant<Ref<NamedBuffer>, List<Ref<NamedBuffer>>>> vertices;
    std::optional<std::variant<std::uint32_t, Ref<NamedBuffer>, List<Ref<NamedBuffer>>>> instances;
    std::optional<Ref<NamedBuffer>> indices;
    gpu::Topology topology = gpu::Topology::Triangles;
    gpu::Cull cull = gpu::Cull::None;
    std::variant<ShaderBlend, gpu::BlendState> blend = ShaderBlend::Replace;
    std::optional<gpu::Compare> depth_test;
    bool depth_write = true, color_write = true, alpha_to_coverage = false;
    std::int32_t depth_bias = 0;
    float slope_bias = 0;
    StencilOptions stencil;
    std::optional<List<int>> viewport;
};

template <>
struct Record<DrawOptions> {
    static constexpr std::string_view name = "DrawOptions", doc = "What a draw reads, and its state.";
    static void fields(auto&& field) {
        field("bind", &DrawOptions::bind,
              "Uniforms, images, samplers and buffers, by the names that the shader gives them.");
        field("vertices", &DrawOptions::vertices,
              "The buffer or buffers that feed the vertex stage a row for each vertex.");
        field("indices", &DrawOptions::indices, "A buffer of vertex numbers, from 0.");
        field("instances", &DrawOptions::instances,
              "How many, or the buffer or buffers with a row for each.");
        field("count", &DrawOptions::count, "Of vertices or indices; by default all that the buffers hold.");
        field("first", &DrawOptions::first, "The first vertex or index; 0.");
        field("instance_count", &DrawOptions::instance_count,
              "To draw fewer instances than their buffer holds.");
        field("topology", &DrawOptions::topology, "\"triangles\" by default.");
        field("cull", &DrawOptions::cull, "\"none\" by default.");
        field("blend", &DrawOptions::blend, "\"replace\" by default.");
        field("color_write", &DrawOptions::color_write, "False draws only depth and stencil.");
        field("depth_test", &DrawOptions::depth_test, "In a pass that has depth; \"less\".");
        field("depth_write", &DrawOptions::depth_write, "True by default.");
        field("depth_bias", &DrawOptions::depth_bias,
              "Pushes triangles away by this many of the least steps of depth.");
        field("slope_bias", &DrawOptions::slope_bias, "Pushes them away by this many times their slope.");
        field("stencil", &DrawOptions::stencil, "In a pass that has a stencil buffer.");
        field("alpha_to_coverage", &DrawOptions::alpha_to_coverage,
              "In a multisampled pass, makes alpha decide how many samples are drawn.");
        field("viewport", &DrawOptions::viewport,
              "The x, y, width and height in pixels that clip space covers; the whole target.");
    }
};

struct DispatchOptions {
    Value bind;
    std::variant<std::uint32_t, List<std::uint32_t>> groups = 1u;
};

template <>
struct Record<DispatchOptions> {
    static constexpr std::string_view name = "DispatchOptions", doc = "What a compute shader is run on.";
    static void fields(auto&& field) {
        field("bind", &DispatchOptions::bind, "As for a draw.");
        field("groups", &DispatchOptions::groups,
              "How many workgroups, or a list of that for x, y and z; 1.");
    }
};

struct ReadOptions {
    int layer = 0;
};

template <>
struct Record<ReadOptions> {
    static constexpr std::string_view name = "ReadOptions", doc = "Which part of an image to read.";
    static void fields(auto&& field) {
        field("layer", &ReadOptions::layer, "Of a cube, an array or a 3D texture, from 0.");
    }
};

} // namespace molt::api
