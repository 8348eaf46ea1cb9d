#pragma once

// A compiled shader as plain data, the same whichever language it was written in. Every name is as the user
// wrote it, unless it says otherwise.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace molt::gpu {

enum class Stage { Vertex, Fragment, Compute };

/// A boolean in a buffer is a U32.
enum class Scalar : std::uint8_t { F32, I32, U32, F16, U16 };

struct Member;

/// How a value lies in a uniform or storage buffer. Sizes, strides and offsets are in bytes.
struct DataType {
    enum class Kind { Numbers, Array, Struct };

    Kind kind = Kind::Numbers;
    std::uint32_t size = 0; ///< An array with no fixed length counts as one element.

    // Numbers: a scalar, a vector, or a matrix of column vectors, as WGSL and GLSL multiply them.
    Scalar scalar = Scalar::F32;
    std::uint32_t rows = 1, columns = 1;

    std::uint32_t count = 0;  ///< An array's length; 0 if the buffer's size decides it.
    std::uint32_t stride = 0; ///< Between an array's elements, or a matrix's columns.

    std::vector<Member> members; ///< A struct's, in order. An array has one, unnamed: its element.
    std::string name;            ///< A WGSL struct's.
};

struct Member {
    std::string name;
    std::uint32_t offset = 0;
    DataType type;
    /// Needn't be bound: it has an initialiser, or no stage reads it.
    bool optional = false;
};

enum class Dimension : std::uint8_t { Flat, Cube, Array, Volume, Line, CubeArray };
enum class Access : std::uint8_t { Read, Write, ReadWrite };
enum class Texel : std::uint8_t { Float, Depth, Sint, Uint };

struct Binding {
    enum class Kind { Uniform, Storage, Texture, StorageTexture, Sampler };

    /// Empty for a uniform block with no name of its own, such as the one that gathers GLSL's plain uniforms.
    /// A combined `sampler2D x` is the texture "x" and the sampler "x_sampler".
    std::string name;
    Kind kind = Kind::Uniform;
    std::uint32_t group = 0, index = 0;

    DataType type;                  ///< Of a buffer.
    std::vector<std::byte> initial; ///< A uniform's initialisers, laid out as `type`; empty if it has none.
    Access access = Access::Read;   ///< Of a storage buffer or texture.

    Dimension dimension = Dimension::Flat;
    Texel texel = Texel::Float;
    bool multisampled = false;
    std::string storage_format; ///< As WGSL names it: "rgba8unorm".

    bool comparison = false; ///< Of a sampler.

    /// Another name that it answers to, if no binding has that one: the type name of a GLSL block, or
    /// "diffuse" for the texture "material.diffuse".
    std::string alias;
};

/// An input or output of a stage that has a location. A matrix is one of these for each column, under one
/// name.
struct Varying {
    std::string name;
    std::uint32_t location = 0;
    Scalar scalar = Scalar::F32;
    std::uint32_t components = 1;
};

/// What WebGPU makes a shader module from: one or the other.
struct ModuleCode {
    std::string wgsl;
    std::vector<std::uint32_t> spirv;
};

struct EntryPoint {
    std::string name;
    Stage stage = Stage::Vertex;
    std::size_t module = 0;
    std::string symbol;                   ///< Its name in that module.
    std::string where;                    ///< "file:line", for messages.
    std::vector<Varying> inputs, outputs; ///< By location.
    std::vector<std::size_t> bindings;    ///< Those that it, or a function that it calls, refers to.
    bool writes_depth = false;
};

/// A constant that a pipeline may set: WGSL's `override`, or a specialisation constant.
struct Override {
    std::string name;
    std::size_t module = 0;
    std::string key; ///< What WebGPU knows it by: its id in decimal if it has one, or else its name there.
    bool has_default = false;
};

struct ShaderCode {
    std::string name; ///< Its file or files, for messages.
    std::vector<ModuleCode> modules;
    std::vector<EntryPoint> entry_points;
    /// All that are declared, used or not. One that several modules share is here once. Two that one
    /// pipeline could use together never have the same group and index.
    std::vector<Binding> bindings;
    std::vector<Override> overrides;
    /// GLSL in Shadertoy's form, whose pictures have their origin at the bottom left.
    bool shadertoy = false;
};

} // namespace molt::gpu
