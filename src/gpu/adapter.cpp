#include "gpu/adapter.h"

#include "core/error.h"
#include "core/install.h"
#include "core/utf8.h"
#include "gpu/webgpu_api.h"

#include <SDL3/SDL_stdinc.h>
#include <algorithm>
#include <optional>

#ifdef __linux__
#include <unistd.h>
#endif

namespace molt::gpu {
namespace {

/// The Vulkan loader takes its list of drivers from this variable alone, when an instance is made.
constexpr const char* driver_variable = "VK_DRIVER_FILES";
constexpr const char* extension_variable = "MESA_EXTENSION_OVERRIDE";

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value) : name_(name) {
        if (const char* old = SDL_getenv_unsafe(name)) old_ = old;
        SDL_setenv_unsafe(name, value.c_str(), 1);
    }
    ~ScopedVariable() {
        if (old_)
            SDL_setenv_unsafe(name_, old_->c_str(), 1);
        else
            SDL_unsetenv_unsafe(name_);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;

private:
    const char* name_;
    std::optional<std::string> old_;
};

/// One place to look for adapters. Each gets an instance of its own, since making one loads its drivers.
struct Source {
    WGPUInstanceBackend backends = WGPUInstanceBackend_Primary;
    bool fallback = false;
};

/// The environment that a source's drivers need while they are loaded and asked for adapters.
class DriverEnvironment {
public:
    explicit DriverEnvironment(Source source) {
        if (source.fallback) drivers_.emplace(driver_variable, to_utf8(module_folder() / "lavapipe.json"));
        // Every desktop OpenGL draws onto 32-bit floats, but wgpu goes by an extension that llvmpipe doesn't
        // list.
        if (source.backends == WGPUInstanceBackend_GL && !SDL_getenv_unsafe(extension_variable))
            extensions_.emplace(extension_variable, "+GL_ARB_color_buffer_float");
#ifdef __linux__
        // Wayland's library complains on stderr if this isn't set, and lavapipe crashes if it can't
        // make a file there, as happens after `su`.
        const char* folder = SDL_getenv_unsafe("XDG_RUNTIME_DIR");
        if (!folder || access(folder, W_OK) != 0) runtime_folder_.emplace("XDG_RUNTIME_DIR", "/tmp");
#endif
    }

private:
    std::optional<ScopedVariable> drivers_, extensions_, runtime_folder_;
};

Owned<WGPUInstanceImpl> make_instance(Source source) {
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): wgpu-native extends this enum.
    constexpr auto type = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
    // Any flag replaces the defaults, one of which checks indirect draws with a compute shader. Molt makes
    // none, and with the defaults NVIDIA's OpenGL fails to open a device.
    const WGPUInstanceExtras extras{
        .chain = {.sType = type}, .backends = source.backends, .flags = WGPUInstanceFlag_DiscardHalLabels};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    return Owned<WGPUInstanceImpl>(wgpuCreateInstance(&descriptor));
}

Backend backend_of(WGPUBackendType type) {
    switch (type) {
    case WGPUBackendType_Vulkan: return Backend::Vulkan;
    case WGPUBackendType_Metal: return Backend::Metal;
    case WGPUBackendType_D3D12: return Backend::Dx12;
    default: return Backend::Gl;
    }
}

AdapterInfo describe(WGPUAdapter adapter, Source source) {
    WGPUAdapterInfo raw{.adapterType = WGPUAdapterType_Unknown};
    wgpuAdapterGetInfo(adapter, &raw);
    AdapterInfo info{from_wgpu(raw.device), from_wgpu(raw.description), backend_of(raw.backendType),
                     raw.adapterType == WGPUAdapterType_CPU, source.fallback};
    wgpuAdapterInfoFreeMembers(raw);
    return info;
}

std::vector<AdapterInfo> enumerate(WGPUInstance instance, Source source) {
    std::vector<WGPUAdapter> adapters(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
    if (!adapters.empty()) wgpuInstanceEnumerateAdapters(instance, nullptr, adapters.data());
    std::vector<AdapterInfo> found;
    for (WGPUAdapter adapter : adapters) {
        found.push_back(describe(adapter, source));
        wgpuAdapterRelease(adapter);
    }
    return found;
}

Owned<WGPUSurfaceImpl> make_surface(WGPUInstance instance, const NativeWindow& window) {
    const auto make = [&](const auto& source) {
        const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
        return Owned<WGPUSurfaceImpl>(wgpuInstanceCreateSurface(instance, &descriptor));
    };
    switch (window.system) {
    case NativeWindow::System::X11:
        return make(WGPUSurfaceSourceXlibWindow{
            {nullptr, WGPUSType_SurfaceSourceXlibWindow}, window.display, window.x11_window});
    case NativeWindow::System::Wayland:
        return make(WGPUSurfaceSourceWaylandSurface{
            {nullptr, WGPUSType_SurfaceSourceWaylandSurface}, window.display, window.window});
    case NativeWindow::System::Windows:
        return make(WGPUSurfaceSourceWindowsHWND{
            {nullptr, WGPUSType_SurfaceSourceWindowsHWND}, window.display, window.window});
    case NativeWindow::System::Metal:
        return make(WGPUSurfaceSourceMetalLayer{{nullptr, WGPUSType_SurfaceSourceMetalLayer}, window.window});
    }
    return nullptr;
}

std::optional<Adapter> try_source(Source source, const NativeWindow* window) {
    const DriverEnvironment environment(source);
    Adapter adapter{.instance = make_instance(source)};
    if (!adapter.instance) return std::nullopt;
    if (window) {
        // Making a surface on an instance with no back end aborts. Each listing takes milliseconds.
        if (wgpuInstanceEnumerateAdapters(adapter.instance.get(), nullptr, nullptr) == 0) return std::nullopt;
        adapter.surface = make_surface(adapter.instance.get(), *window);
    }

    const WGPURequestAdapterOptions options{.featureLevel = WGPUFeatureLevel_Core,
                                            .powerPreference = WGPUPowerPreference_HighPerformance,
                                            .compatibleSurface = adapter.surface.get()};
    const auto take = [](WGPURequestAdapterStatus, WGPUAdapter handle, WGPUStringView, void* result, void*) {
        static_cast<Adapter*>(result)->handle.reset(handle);
    };
    wgpuInstanceRequestAdapter(
        adapter.instance.get(), &options,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = take, .userdata1 = &adapter});
    if (!adapter.handle) return std::nullopt;
    adapter.info = describe(adapter.handle.get(), source);
    return adapter;
}

constexpr Source native{}, gl{WGPUInstanceBackend_GL}, fallback{WGPUInstanceBackend_Vulkan, true};

std::vector<Source> sources_for(Backend backend) {
    switch (backend) {
    case Backend::Vulkan: return {{WGPUInstanceBackend_Vulkan}, fallback};
    case Backend::Gl: return {gl};
    case Backend::Metal: return {{WGPUInstanceBackend_Metal}};
    case Backend::Dx12: return {{WGPUInstanceBackend_DX12}};
    default: return {native, fallback, gl};
    }
}

/// Whether the machine has a GPU that only OpenGL can drive.
bool has_hardware_gl() {
    std::error_code ignored;
    if (!std::filesystem::exists("/dev/dri", ignored)) return false; // spares loading a software driver
    const DriverEnvironment environment(gl);
    const auto instance = make_instance(gl);
    return std::ranges::any_of(enumerate(instance.get(), gl),
                               [](const AdapterInfo& info) { return !info.software; });
}

} // namespace

Adapter choose_adapter(Backend backend, const NativeWindow* window) {
    for (const Source source : sources_for(backend)) {
        std::optional<Adapter> adapter = try_source(source, window);
        if (!adapter) continue;
        const bool free_choice = backend == Backend::Auto && !SDL_getenv_unsafe(driver_variable);
        if (adapter->info.software && adapter->info.backend != Backend::Gl && free_choice &&
            has_hardware_gl()) {
            if (std::optional<Adapter> hardware = try_source(gl, window)) return std::move(*hardware);
        }
        return std::move(*adapter);
    }
    if (packed_folder())
        fail(
            "found no graphics driver for the back end \"{}\"; install your graphics card's Vulkan or OpenGL "
            "driver, or Mesa's. A game that is packed with modules = {{ \"lavapipe\" }} can do without",
            backend_names[static_cast<std::size_t>(backend)]);
    fail(
        "found no graphics adapter for the back end \"{}\"; `molt doctor` lists the adapters of this machine",
        backend_names[static_cast<std::size_t>(backend)]);
}

std::vector<AdapterInfo> list_adapters() {
    std::vector<AdapterInfo> all;
    for (const Source source : sources_for(Backend::Auto)) {
        const DriverEnvironment environment(source);
        const auto instance = make_instance(source);
        for (AdapterInfo& info : enumerate(instance.get(), source)) all.push_back(std::move(info));
    }
    return all;
}

} // namespace molt::gpu
