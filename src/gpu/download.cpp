#include "gpu/download.h"

#include "core/error.h"
#include "core/rounding.h"
#include "gpu/commands.h"
#include "gpu/driver.h"
#include "gpu/wgpu_enums.h"

namespace molt::gpu {

void Download::make_buffer(Commands& commands) {
    const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                          .size = stride_ * rows_};
    buffer_.reset(wgpuDeviceCreateBuffer(commands.device().handle(), &descriptor));
    commands.device().check();
    commands.end_pass();
}

void Download::start(Commands& commands, const Texture& texture) {
    constexpr std::size_t row_alignment = 256;
    const WGPUExtent3D size = to_wgpu(texture.size());
    row_ = std::size_t{size.width} * info(texture.shape().format).bytes;
    stride_ = round_up(row_, row_alignment);
    rows_ = size.height;
    make_buffer(commands);
    const WGPUTexelCopyTextureInfo source{.texture = texture.handle(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo destination{
        .layout = {.bytesPerRow = static_cast<std::uint32_t>(stride_), .rowsPerImage = size.height},
        .buffer = buffer_.get()};
    wgpuCommandEncoderCopyTextureToBuffer(commands.handle(), &source, &destination, &size);
}

void Download::start(Commands& commands, const Buffer& buffer, std::size_t size) {
    row_ = size;
    stride_ = round_up(size, 4);
    rows_ = 1;
    make_buffer(commands);
    wgpuCommandEncoderCopyBufferToBuffer(commands.handle(), buffer.handle(), 0, buffer_.get(), 0, stride_);
}

void Download::submitted() {
    state_ = std::make_shared<State>(State::Waiting);
    map_for_reading(buffer_.get(), stride_ * rows_,
                    [state = state_](bool arrived) { *state = arrived ? State::Arrived : State::Failed; });
}

std::string Download::take() {
    if (!state_ || *state_ != State::Arrived) fail("the GPU failed to send the data back");
    const auto* rows =
        static_cast<const char*>(wgpuBufferGetConstMappedRange(buffer_.get(), 0, stride_ * rows_));
    std::string bytes;
    bytes.reserve(row_ * rows_);
    for (std::size_t y = 0; y < rows_; ++y) bytes.append(rows + y * stride_, row_);
    wgpuBufferUnmap(buffer_.get());
    buffer_.reset();
    *state_ = State::Failed; // there is nothing more to take
    return bytes;
}

} // namespace molt::gpu
