#include "gpu/direct/constants.h"

#include "core/error.h"
#include "gpu/shaders/strings.h"
#include "gpu/webgpu_api.h"

#include <algorithm>
#include <array>
#include <vector>

namespace molt::gpu::direct {
namespace {

/// The constants of one choice: a prefix, and what follows it in the name of each.
struct Family {
    std::string_view doc, prefix;
    std::string_view zero;   ///< The whole name of 0, if it has one.
    std::string_view words;  ///< For 1, 2, 3 and so on, or for 1, 2, 4.
    std::uint32_t last;      ///< The header's number for the last word. The others lead up to it.
    std::uint32_t usual = 0; ///< The script's number that 0 stands for, if any.
    bool bits = false;
};

// clang-format off
constexpr std::array<Family, 26> families{{
    {"What a buffer is for. Join them with `|`. The first two are also the modes of `map_async`.", "",
     "BUFFER_USAGE_NONE", "MAP_READ MAP_WRITE COPY_SRC COPY_DST INDEX VERTEX UNIFORM STORAGE INDIRECT QUERY_RESOLVE",
     512, 0, true},
    {"What a texture is for. Join them with `|`.", "TEXTURE_", "TEXTURE_USAGE_NONE",
     "COPY_SRC COPY_DST BINDING STORAGE_BINDING RENDER_ATTACHMENT TRANSIENT_ATTACHMENT", 32, 0, true},
    {"The stages that see a binding. Join them with `|`.", "SHADER_STAGE_", "SHADER_STAGE_NONE",
     "VERTEX FRAGMENT COMPUTE", 4, 0, true},
    {"The channels that a pipeline writes. Join them with `|`.", "COLOR_WRITE_MASK_", "COLOR_WRITE_MASK_NONE",
     "RED GREEN BLUE ALPHA", 8, 0, true},
    {"How a pass starts an attachment.", "", "LOAD_OP_UNDEFINED", "LOAD CLEAR", WGPULoadOp_Clear},
    {"How a pass leaves an attachment.", "", "STORE_OP_UNDEFINED", "STORE DISCARD", WGPUStoreOp_Discard},
    {"The width of indices.", "INDEX_FORMAT_", "INDEX_FORMAT_UNDEFINED", "UINT16 UINT32", WGPUIndexFormat_Uint32},
    {"How an attribute lies in a vertex buffer.", "VERTEX_FORMAT_", "",
     "UINT8 UINT8X2 UINT8X4 SINT8 SINT8X2 SINT8X4 UNORM8 UNORM8X2 UNORM8X4 SNORM8 SNORM8X2 SNORM8X4 "
     "UINT16 UINT16X2 UINT16X4 SINT16 SINT16X2 SINT16X4 UNORM16 UNORM16X2 UNORM16X4 SNORM16 SNORM16X2 SNORM16X4 "
     "FLOAT16 FLOAT16X2 FLOAT16X4 FLOAT32 FLOAT32X2 FLOAT32X3 FLOAT32X4 UINT32 UINT32X2 UINT32X3 UINT32X4 "
     "SINT32 SINT32X2 SINT32X3 SINT32X4 UNORM10_10_10_2 UNORM8X4_BGRA", WGPUVertexFormat_Unorm8x4BGRA},
    {"What a vertex buffer has a row for.", "VERTEX_STEP_MODE_", "VERTEX_STEP_MODE_UNDEFINED", "VERTEX INSTANCE",
     WGPUVertexStepMode_Instance, 1},
    {"A texel's channels.", "TEXTURE_FORMAT_", "TEXTURE_FORMAT_UNDEFINED",
     "R8_UNORM R8_SNORM R8_UINT R8_SINT R16_UNORM R16_SNORM R16_UINT R16_SINT R16_FLOAT "
     "RG8_UNORM RG8_SNORM RG8_UINT RG8_SINT R32_FLOAT R32_UINT R32_SINT "
     "RG16_UNORM RG16_SNORM RG16_UINT RG16_SINT RG16_FLOAT "
     "RGBA8_UNORM RGBA8_UNORM_SRGB RGBA8_SNORM RGBA8_UINT RGBA8_SINT BGRA8_UNORM BGRA8_UNORM_SRGB "
     "RGB10A2_UINT RGB10A2_UNORM RG11B10_UFLOAT RGB9E5_UFLOAT RG32_FLOAT RG32_UINT RG32_SINT "
     "RGBA16_UNORM RGBA16_SNORM RGBA16_UINT RGBA16_SINT RGBA16_FLOAT RGBA32_FLOAT RGBA32_UINT RGBA32_SINT "
     "STENCIL8 DEPTH16_UNORM DEPTH24_PLUS DEPTH24_PLUS_STENCIL8 DEPTH32_FLOAT DEPTH32_FLOAT_STENCIL8",
     WGPUTextureFormat_Depth32FloatStencil8},
    {"A texture's dimensions.", "TEXTURE_DIMENSION", "TEXTURE_DIMENSION_UNDEFINED", "1D 2D 3D",
     WGPUTextureDimension_3D, 2},
    {"What a view has of depth and stencil.", "TEXTURE_ASPECT_", "TEXTURE_ASPECT_UNDEFINED",
     "ALL STENCIL_ONLY DEPTH_ONLY", WGPUTextureAspect_DepthOnly, 1},
    {"How a shader sees a view.", "TEXTURE_VIEW_DIMENSION", "TEXTURE_VIEW_DIMENSION_UNDEFINED",
     "1D 2D 2D_ARRAY _CUBE _CUBE_ARRAY 3D", WGPUTextureViewDimension_3D, 2},
    {"What a texture binding gives.", "TEXTURE_SAMPLE_TYPE_", "TEXTURE_SAMPLE_TYPE_UNDEFINED",
     "_ FLOAT UNFILTERABLE_FLOAT DEPTH SINT UINT", WGPUTextureSampleType_Uint, 2},
    {"What a sampler binding does.", "SAMPLER_BINDING_TYPE_", "SAMPLER_BINDING_TYPE_UNDEFINED",
     "_ FILTERING NON_FILTERING COMPARISON", WGPUSamplerBindingType_Comparison, 2},
    {"What a draw's vertices make.", "PRIMITIVE_TOPOLOGY_", "PRIMITIVE_TOPOLOGY_UNDEFINED",
     "POINT_LIST LINE_LIST LINE_STRIP TRIANGLE_LIST TRIANGLE_STRIP", WGPUPrimitiveTopology_TriangleStrip, 4},
    {"How a new value must stand to the stored one.", "COMPARE_FUNCTION_", "COMPARE_FUNCTION_UNDEFINED",
     "NEVER LESS EQUAL LESS_EQUAL GREATER NOT_EQUAL GREATER_EQUAL ALWAYS", WGPUCompareFunction_Always, 8},
    {"What happens to a pixel's stencil value.", "STENCIL_OPERATION_", "STENCIL_OPERATION_UNDEFINED",
     "KEEP ZERO REPLACE INVERT INCREMENT_CLAMP DECREMENT_CLAMP INCREMENT_WRAP DECREMENT_WRAP",
     WGPUStencilOperation_DecrementWrap, 1},
    {"The side of triangles to leave out.", "CULL_MODE_", "CULL_MODE_UNDEFINED", "NONE FRONT BACK",
     WGPUCullMode_Back, 1},
    {"Which way a triangle's corners go, from its front.", "FRONT_FACE_", "FRONT_FACE_UNDEFINED", "CCW CW",
     WGPUFrontFace_CW, 1},
    {"How a blend's two weighed values combine.", "BLEND_OPERATION_", "BLEND_OPERATION_UNDEFINED",
     "ADD SUBTRACT REVERSE_SUBTRACT MIN MAX", WGPUBlendOperation_Max, 1},
    {"What a blend weighs a value by.", "BLEND_FACTOR_", "BLEND_FACTOR_UNDEFINED",
     "ZERO ONE SRC ONE_MINUS_SRC SRC_ALPHA ONE_MINUS_SRC_ALPHA DST ONE_MINUS_DST DST_ALPHA ONE_MINUS_DST_ALPHA "
     "SRC_ALPHA_SATURATED CONSTANT ONE_MINUS_CONSTANT", WGPUBlendFactor_OneMinusConstant},
    {"How a sampler reads between texels.", "FILTER_MODE_", "FILTER_MODE_UNDEFINED", "NEAREST LINEAR",
     WGPUFilterMode_Linear, 1},
    {"How a sampler reads between mipmaps.", "MIPMAP_FILTER_MODE_", "MIPMAP_FILTER_MODE_UNDEFINED",
     "NEAREST LINEAR", WGPUMipmapFilterMode_Linear, 1},
    {"What lies beyond a texture's edge.", "ADDRESS_MODE_", "ADDRESS_MODE_UNDEFINED",
     "CLAMP_TO_EDGE REPEAT MIRROR_REPEAT", WGPUAddressMode_MirrorRepeat, 1},
    {"What a query set holds.", "QUERY_TYPE_", "", "OCCLUSION TIMESTAMP", WGPUQueryType_Timestamp},
}};
// clang-format on

/// A word that only keeps a number's place.
constexpr std::string_view gap = "_";

const Family& family_of(Choice choice) {
    return families.at(static_cast<std::size_t>(choice));
}

const std::vector<std::string_view>& words_of(const Family& family) {
    static const auto all = [] {
        std::array<std::vector<std::string_view>, families.size()> words;
        for (std::size_t i = 0; i < families.size(); ++i)
            for (std::string_view rest = families[i].words; !rest.empty(); rest = after(rest, " "))
                words[i].push_back(before(rest, " "));
        return words;
    }();
    return all.at(static_cast<std::size_t>(&family - families.data()));
}

[[noreturn]] void refuse(const Family& family, std::uint32_t value) {
    constexpr std::size_t few = 10;
    const std::vector<std::string_view>& words = words_of(family);
    std::string names;
    for (const std::string_view word : words)
        if (word != gap) names += fmt("{}GPU::{}{}", names.empty() ? "" : ", ", family.prefix, word);
    fail("{} is not {} {}", value, family.bits ? "made of" : "one of",
         words.size() > few ? fmt("the constants GPU::{}*", family.prefix) : names);
}

/// Formats of normalised 16-bit channels need a feature of the device, and the header leaves them out.
bool is_left_out(std::string_view format) {
    return format.starts_with('R') && (format.ends_with("16_UNORM") || format.ends_with("16_SNORM"));
}

} // namespace

void each_constant(FunctionRef<void(const std::string&, std::string_view, std::uint32_t)> visit) {
    for (const Family& family : families) {
        if (!family.zero.empty()) visit(std::string(family.zero), family.doc, 0);
        std::uint32_t value = 1;
        for (const std::string_view word : words_of(family)) {
            if (word != gap) visit(std::string(family.prefix).append(word), family.doc, value);
            value = family.bits ? value * 2 : value + 1;
        }
        if (&family == &family_of(Choice::BufferUsage)) visit("MAP_NONE", family.doc, 0);
        if (&family == &family_of(Choice::ColorWriteMask))
            visit("COLOR_WRITE_MASK_ALL", family.doc, value - 1);
    }
}

std::uint32_t native(Choice choice, std::uint32_t value) {
    const Family& family = family_of(choice);
    if (family.bits) {
        if (value >= family.last * 2) refuse(family, value);
        return value;
    }
    const std::vector<std::string_view>& words = words_of(family);
    const std::uint32_t chosen = value == 0 ? family.usual : value;
    if (chosen == 0 || chosen > words.size() || words[chosen - 1] == gap) refuse(family, value);
    if (choice != Choice::TextureFormat)
        return family.last - (static_cast<std::uint32_t>(words.size()) - chosen);
    if (is_left_out(words[chosen - 1]))
        fail("Molt has no textures of GPU::{}{}", family.prefix, words[chosen - 1]);
    const auto later = std::count_if(words.begin() + chosen, words.end(),
                                     [](std::string_view word) { return !is_left_out(word); });
    return family.last - static_cast<std::uint32_t>(later);
}

TexelInfo texel_info(std::uint32_t format) {
    const std::uint32_t own = native(Choice::TextureFormat, format);
    const std::string_view name = words_of(family_of(Choice::TextureFormat))[format - 1];
    // The header lists colour formats by their size.
    const std::uint32_t bytes = own <= WGPUTextureFormat_R8Sint         ? 1
                                : own <= WGPUTextureFormat_RG8Sint      ? 2
                                : own <= WGPUTextureFormat_RGB9E5Ufloat ? 4
                                : own <= WGPUTextureFormat_RGBA16Float  ? 8
                                : own <= WGPUTextureFormat_RGBA32Sint   ? 16
                                : own == WGPUTextureFormat_Stencil8     ? 1
                                : own == WGPUTextureFormat_Depth16Unorm ? 2
                                                                        : 4;
    return {bytes, name.starts_with("DEPTH"), name.ends_with("STENCIL8")};
}

} // namespace molt::gpu::direct
