#include "gpu/direct/context.h"

#include "core/error.h"
#include "gpu/commands.h"

#include <cmath>
#include <limits>

namespace molt::gpu::direct {
namespace {

/// lavapipe maps memory for each, and crashes at the kernel's limit of 65,530 mappings.
constexpr std::size_t max_resources = 30'000;

} // namespace

void Context::check(std::string_view doing) const {
    if (const std::string error = device.take_error(); !error.empty()) fail("can't {}: {}", doing, error);
}

void Context::queued(std::size_t bytes) {
    constexpr std::size_t overhead = 16 << 10, most = 32 << 20;
    queued_bytes_ += bytes + overhead;
    if (queued_bytes_ < most) return;
    queued_bytes_ = 0;
    Commands(device).submit();
}

Resource::Resource(SharedContext context) : context_(std::move(context)) {
    if (context_->resources_ == max_resources)
        fail("a game can hold {} buffers, textures, bind groups and other GPU objects at once",
             max_resources);
    ++context_->resources_;
}

void fail_missing(std::string_view what) {
    fail("the descriptor has no {}", what);
}

void check_range(std::string_view what, std::uint64_t value, std::uint64_t least, std::uint64_t most) {
    if (value < least || value > most) fail("{} must be from {} to {}, not {}", what, least, most, value);
}

void check_multiple(std::string_view what, std::uint64_t value, std::uint64_t step) {
    if (value % step != 0) fail("{} must be a multiple of {}, not {}", what, step, value);
}

float finite(std::string_view what, double value) {
    if (!(std::abs(value) <= std::numeric_limits<float>::max()))
        fail("{} must be finite, not {}", what, value);
    return static_cast<float>(value);
}

} // namespace molt::gpu::direct
