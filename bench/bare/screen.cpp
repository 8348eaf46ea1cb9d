// WebGPU's objects that last as long as the process are never released.

#include "screen.h"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>
#include <webgpu.h>
#include <wgpu.h>

namespace bare {
namespace {

// Vertices read their sprite from a buffer, since a software rasteriser pays for each instance.
constexpr std::string_view shader = R"(
struct Sprite { centre: vec2f, cell: u32, color: u32, angle: f32, scale: f32 }
struct Corner { @builtin(position) at: vec4f, @location(0) uv: vec2f, @location(1) @interpolate(flat) color: vec4f }

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var<storage> sprites: array<Sprite>;
@group(0) @binding(3) var<storage> places: array<vec2f>;

fn corner(sprite: Sprite, centre: vec2f, turn: vec2f, index: u32) -> Corner {
    let unit = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    let cell = unpack4x8unorm(sprite.cell) * 255;
    let arm = (unit - 0.5) * cell.zw * sprite.scale;
    let at = centre + vec2f(arm.x * turn.x - arm.y * turn.y, arm.x * turn.y + arm.y * turn.x);
    return Corner(vec4f(at.x / 400 - 1, 1 - at.y / 300, 0, 1), (cell.xy + unit * cell.zw) / 256,
                  unpack4x8unorm(sprite.color));
}

@vertex fn each(@builtin(vertex_index) index: u32) -> Corner {
    let sprite = sprites[index / 4];
    return corner(sprite, sprite.centre, vec2f(cos(sprite.angle), sin(sprite.angle)), index);
}

@vertex fn copies(@builtin(vertex_index) index: u32) -> Corner {
    return corner(sprites[0], places[index / 4], vec2f(1, 0), index);
}

@fragment fn shade(in: Corner) -> @location(0) vec4f {
    return textureSample(atlas, smoothly, in.uv) * in.color;
}
)";

constexpr std::size_t most_sprites = 1'000'000;
constexpr WGPUCallbackMode at_once = WGPUCallbackMode_AllowSpontaneous;
constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;

WGPUStringView view_of(std::string_view text) {
    return {text.data(), text.size()};
}

WGPUDevice open_device(std::string_view backend) {
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): wgpu-native extends this enum.
    constexpr auto extras = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
    const WGPUInstanceExtras only{.chain = {nullptr, extras},
                                  .backends =
                                      backend == "gl" ? WGPUInstanceBackend_GL : WGPUInstanceBackend_Vulkan};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &only.chain};
    // wgpu-native answers both requests before it returns.
    const auto keep = []<class Handle>(auto, Handle handle, WGPUStringView, void* slot, void*) {
        *static_cast<Handle*>(slot) = handle;
    };
    WGPUAdapter adapter = nullptr;
    wgpuInstanceRequestAdapter(
        wgpuCreateInstance(&descriptor), nullptr,
        {.mode = at_once, .callback = keep, .userdata1 = static_cast<void*>(&adapter)});
    if (!adapter) throw std::runtime_error("that backend has no adapter");
    WGPULimits limits{};
    wgpuAdapterGetLimits(adapter, &limits);
    const WGPUDeviceDescriptor wanted{.requiredLimits = &limits, .deviceLostCallbackInfo = {.mode = at_once}};
    WGPUDevice device = nullptr;
    wgpuAdapterRequestDevice(adapter, &wanted,
                             {.mode = at_once, .callback = keep, .userdata1 = static_cast<void*>(&device)});
    if (!device) throw std::runtime_error("can't open the adapter");
    return device;
}

} // namespace

struct Screen::Gpu {
    struct Pipeline {
        WGPURenderPipeline handle;
        WGPUBindGroup bindings;
    };

    WGPUDevice device;
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    WGPUTexture atlas =
        make_texture(atlas_side, atlas_side, WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst);
    WGPUTexture target =
        make_texture(width, height, WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc);
    WGPUTextureView target_view = wgpuTextureCreateView(target, nullptr);
    WGPUBuffer sprites = make_buffer(most_sprites * sizeof(Sprite), WGPUBufferUsage_Storage);
    WGPUBuffer places = make_buffer(most_sprites * sizeof(Point), WGPUBufferUsage_Storage);
    WGPUBuffer indices = make_indices();
    Pipeline each = make_pipeline("each", 3), copies = make_pipeline("copies", 4);
    WGPUSubmissionIndex last_frame = 0;

    WGPUTexture make_texture(std::uint32_t across, std::uint32_t down, WGPUTextureUsage usage) const {
        const WGPUTextureDescriptor descriptor{.usage = usage,
                                               .dimension = WGPUTextureDimension_2D,
                                               .size = {across, down, 1},
                                               .format = format,
                                               .mipLevelCount = 1,
                                               .sampleCount = 1};
        return wgpuDeviceCreateTexture(device, &descriptor);
    }

    WGPUBuffer make_buffer(std::size_t size, WGPUBufferUsage usage) const {
        const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst, .size = size};
        return wgpuDeviceCreateBuffer(device, &descriptor);
    }

    WGPUBuffer make_indices() const {
        std::vector<std::uint32_t> corners;
        for (std::uint32_t first = 0; first < 4 * most_sprites; first += 4)
            for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) corners.push_back(first + corner);
        WGPUBuffer buffer = make_buffer(std::span(corners).size_bytes(), WGPUBufferUsage_Index);
        upload(buffer, std::as_bytes(std::span(corners)));
        return buffer;
    }

    Pipeline make_pipeline(std::string_view vertex, std::size_t binding_count) const {
        const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, view_of(shader)};
        const WGPUShaderModuleDescriptor code{.nextInChain = &source.chain};
        WGPUShaderModule module = wgpuDeviceCreateShaderModule(device, &code);
        const WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                      WGPUBlendFactor_OneMinusSrcAlpha};
        const WGPUBlendState blend{over, over};
        const WGPUColorTargetState color{
            .format = format, .blend = &blend, .writeMask = WGPUColorWriteMask_All};
        const WGPUFragmentState fragment{
            .module = module, .entryPoint = view_of("shade"), .targetCount = 1, .targets = &color};
        const WGPURenderPipelineDescriptor descriptor{
            .vertex = {.module = module, .entryPoint = view_of(vertex)},
            .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
            .multisample = {.count = 1, .mask = ~0u},
            .fragment = &fragment};
        WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(device, &descriptor);

        const WGPUSamplerDescriptor linear{
            .magFilter = WGPUFilterMode_Linear, .minFilter = WGPUFilterMode_Linear, .maxAnisotropy = 1};
        const WGPUBindGroupEntry entries[] = {
            {.binding = 0, .textureView = wgpuTextureCreateView(atlas, nullptr)},
            {.binding = 1, .sampler = wgpuDeviceCreateSampler(device, &linear)},
            {.binding = 2, .buffer = sprites, .size = WGPU_WHOLE_SIZE},
            {.binding = 3, .buffer = places, .size = WGPU_WHOLE_SIZE}};
        const WGPUBindGroupDescriptor group{.layout = wgpuRenderPipelineGetBindGroupLayout(pipeline, 0),
                                            .entryCount = binding_count,
                                            .entries = entries};
        return {pipeline, wgpuDeviceCreateBindGroup(device, &group)};
    }

    void upload(WGPUBuffer buffer, std::span<const std::byte> bytes) const {
        wgpuQueueWriteBuffer(queue, buffer, 0, bytes.data(), bytes.size());
    }

    /// Lets the GPU be one frame behind, as the engine does.
    void submit(WGPUCommandEncoder encoder) {
        WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
        const WGPUSubmissionIndex earlier =
            std::exchange(last_frame, wgpuQueueSubmitForIndex(queue, 1, &commands));
        if (earlier != 0) wgpuDevicePoll(device, 1, &earlier);
        wgpuCommandBufferRelease(commands);
        wgpuCommandEncoderRelease(encoder);
    }

    void draw(const Pipeline& pipeline, std::size_t count) {
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
        const WGPURenderPassColorAttachment cleared{.view = target_view,
                                                    .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                    .loadOp = WGPULoadOp_Clear,
                                                    .storeOp = WGPUStoreOp_Store};
        const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &cleared};
        WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
        wgpuRenderPassEncoderSetPipeline(pass, pipeline.handle);
        wgpuRenderPassEncoderSetBindGroup(pass, 0, pipeline.bindings, 0, nullptr);
        wgpuRenderPassEncoderSetIndexBuffer(pass, indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexed(pass, static_cast<std::uint32_t>(6 * count), 1, 0, 0, 0);
        wgpuRenderPassEncoderEnd(pass);
        wgpuRenderPassEncoderRelease(pass);
        submit(encoder);
    }
};

Screen::Screen(std::string_view backend, std::span<const std::uint32_t> atlas)
    : gpu_(std::make_unique<Gpu>(open_device(backend))) {
    const WGPUTexelCopyTextureInfo to{.texture = gpu_->atlas};
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = 4 * atlas_side, .rowsPerImage = atlas_side};
    const WGPUExtent3D size{atlas_side, atlas_side, 1};
    wgpuQueueWriteTexture(gpu_->queue, &to, atlas.data(), atlas.size_bytes(), &layout, &size);
}

Screen::~Screen() {
    wgpuDevicePoll(gpu_->device, 1, nullptr);
}

void Screen::draw(std::span<const Sprite> sprites) {
    gpu_->upload(gpu_->sprites, std::as_bytes(sprites));
    gpu_->draw(gpu_->each, sprites.size());
}

void Screen::draw(const Sprite& model, std::span<const Point> places) {
    gpu_->upload(gpu_->sprites, std::as_bytes(std::span(&model, 1)));
    gpu_->upload(gpu_->places, std::as_bytes(places));
    gpu_->draw(gpu_->copies, places.size());
}

int Screen::count_lit() {
    constexpr std::size_t pitch = 1024, size = 4 * pitch * height; // rows start at multiples of 256 bytes
    WGPUBuffer buffer = gpu_->make_buffer(size, WGPUBufferUsage_MapRead);
    const WGPUTexelCopyTextureInfo from{.texture = gpu_->target};
    const WGPUTexelCopyBufferInfo to{{.bytesPerRow = 4 * pitch, .rowsPerImage = height}, buffer};
    const WGPUExtent3D extent{width, height, 1};
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu_->device, nullptr);
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &extent);
    gpu_->submit(encoder);
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size,
                       {.mode = at_once, .callback = [](auto, auto, void*, void*) {}});
    wgpuDevicePoll(gpu_->device, 1, nullptr);
    const std::span pixels(static_cast<const std::uint32_t*>(wgpuBufferGetConstMappedRange(buffer, 0, size)),
                           size / 4);
    return static_cast<int>(
        std::ranges::count_if(pixels, [](std::uint32_t pixel) { return pixel & 0xffffff; }));
}

} // namespace bare
