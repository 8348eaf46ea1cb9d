#pragma once

#include "runtime/host.h"
#include "runtime/settings.h"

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
/// Throws if there is no terminal, if TERM is unknown, or if another host has the terminal.
[[nodiscard]] std::unique_ptr<Host> make_terminal_host(const HostOptions& options, const Settings& settings);
/// Whichever of those `kind` names.
[[nodiscard]] std::unique_ptr<Host> make_host(HostKind kind, const HostOptions& options,
                                              const Settings& settings);

/// Keeps the windows and headless hosts that open from now on from taking SIGINT and SIGTERM to mean "quit".
void leave_signals_alone();

/// The name of the window system that a window would open on. Throws if there is none.
[[nodiscard]] std::string window_system();
/// The terminal's type, size and colours. Throws if there is none that can show a game.
[[nodiscard]] std::string terminal_summary();
[[nodiscard]] std::vector<std::string> gamepad_names();
[[nodiscard]] std::vector<std::string> audio_device_names();

} // namespace molt
