#pragma once

#include "gpu/owned.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace molt::gpu {

enum class Backend { Auto, Vulkan, Gl, Metal, Dx12 };
inline constexpr std::array<std::string_view, 5> backend_names{"auto", "vulkan", "gl", "metal", "dx12"};

/// The platform's own handles for a window.
struct NativeWindow {
    enum class System { X11, Wayland, Windows, Metal };
    System system = System::X11;
    void* display = nullptr; ///< On Windows, the module's instance.
    void* window = nullptr;  ///< On macOS, the Metal layer.
    std::uint64_t x11_window = 0;
};

struct AdapterInfo {
    std::string name, driver;
    Backend backend = Backend::Auto;
    bool software = false;
    bool fallback = false; ///< The lavapipe that comes with Molt.
};

/// An adapter, with the instance it came from and the surface it was chosen for.
struct Adapter {
    Owned<WGPUInstanceImpl> instance;
    Owned<WGPUSurfaceImpl> surface;
    Owned<WGPUAdapterImpl> handle;
    AdapterInfo info;
};

/// Prefers hardware, then the system's software drivers, then Molt's own. Throws if none works.
/// `window` is null for a headless adapter.
[[nodiscard]] Adapter choose_adapter(Backend backend, const NativeWindow* window);

[[nodiscard]] std::vector<AdapterInfo> list_adapters();

} // namespace molt::gpu
