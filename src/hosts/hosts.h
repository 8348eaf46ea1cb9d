#pragma once

#include "runtime/host.h"

#include <memory>

namespace molt {

/// What the command line says about the window. The game and the display decide the rest.
struct HostOptions {
    std::optional<Size> size; ///< In points.
    std::optional<float> pixel_ratio;
    bool rendered = true; ///< If not, a headless game's frames reach the GPU only when they are read back.
};

/// Throws if there is no display.
[[nodiscard]] std::unique_ptr<Host> make_window_host(const HostOptions& options, const Settings& settings);
[[nodiscard]] std::unique_ptr<Host> make_headless_host(const HostOptions& options, const Settings& settings);

/// The name of the window system that a window would open on. Throws if there is none.
[[nodiscard]] std::string window_system();
[[nodiscard]] std::vector<std::string> gamepad_names();
[[nodiscard]] std::vector<std::string> audio_device_names();

} // namespace molt
