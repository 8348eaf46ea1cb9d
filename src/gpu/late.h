#pragma once

// A browser's WebGPU answers only once the engine has returned to the page, or stands still for it, which
// takes JSPI. wgpu-native answers within the call, so natively nothing is ever late.

#include <string>

namespace molt::gpu {

/// Whether this build's WebGPU is a browser's.
[[nodiscard]] bool answers_late();

/// What WebGPU has said since it was last asked.
struct LateNews {
    /// It has refused a module or pipeline that had to be taken on trust. Making the same again now fails at
    /// the call.
    bool refusal = false;
    /// The first mistake that it found in any other call, or "".
    std::string error;
};

[[nodiscard]] LateNews take_late_news();

/// Whether a download has been submitted that `Device::wait_until_idle` could not wait for.
[[nodiscard]] bool download_overdue();

} // namespace molt::gpu
