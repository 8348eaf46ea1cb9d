#include "core/error.h"
#include "hosts/endless_pointer.h"
#include "hosts/function_keys.h"
#include "hosts/gamepads.h"
#include "hosts/hosts.h"
#include "hosts/pixel_ratio.h"
#include "runtime/focus.h"
#include "runtime/pointer.h"
#include "runtime/settings.h"

#include <SDL3/SDL.h>
#include <utility>

namespace molt {
namespace {

constexpr double usual_refresh_rate = 60;
/// The property of a window that points to its host.
constexpr const char* host_property = "molt.host";

/// SDL's video, on a window system that WebGPU can draw to.
class Video {
public:
    Video() : subsystem_(choose_drivers()) {
        if (!subsystem_.started())
            fail("there is no display to open a window on ({}); --terminal or --headless runs without one",
                 SDL_GetError());
    }

private:
    static SDL_InitFlags choose_drivers() {
        // SDL would otherwise settle for its invisible "offscreen" driver. SDL_VIDEO_DRIVER still wins.
        const char* drivers = SDL_getenv("WAYLAND_DISPLAY") ? "wayland,x11" : "x11,windows,cocoa";
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, drivers, SDL_HINT_DEFAULT);
        // Through XInput2, SDL 3.4 sees a click twice if it is over before the window manager has passed it
        // on, as a touchpad's tap can be. Without it, X11 has no smooth scrolling, touch or relative mouse.
        SDL_SetHintWithPriority("SDL_VIDEO_X11_XINPUT2", "0", SDL_HINT_DEFAULT);
        // Closing a window ends its own game, and not whichever next looks for events.
        SDL_SetHintWithPriority(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0", SDL_HINT_DEFAULT);
        return SDL_INIT_VIDEO;
    }

    Subsystem subsystem_;
};

class WindowHost final : public Host, public Pointer, public Focus {
public:
    WindowHost(const HostOptions& options, const Settings& settings)
        : options_(options), game_size_{settings.width, settings.height} {
        const Size size = opening_size(settings);
        window_.reset(SDL_CreateWindow(settings.title.c_str(), size.width, size.height,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY));
        if (!window_) fail("can't open a window: {}", SDL_GetError());
        SDL_SetPointerProperty(SDL_GetWindowProperties(window()), host_property, this);
        SDL_StartTextInput(window());
        gamepads_.plug_in_all(waiting_.input); // another window may have taken the news of them
    }
    // With the window gone, its last events would count as everyone's.
    ~WindowHost() override { deal_out_events(); }

    void configure(const Settings& settings) override {
        SDL_SetWindowTitle(window(), settings.title.c_str());
        if (options_.size || game_size_ == Size{settings.width, settings.height}) return;
        game_size_ = {settings.width, settings.height};
        const Size size = opening_size(settings);
        SDL_SetWindowSize(window(), size.width, size.height);
        keep_on_screen(size);
    }

    void poll(Events& events) override {
        deal_out_events();
        const Events taken = std::exchange(waiting_, {});
        events.input.insert(events.input.end(), taken.input.begin(), taken.input.end());
        events.commands.insert(events.commands.end(), taken.commands.begin(), taken.commands.end());
    }

    [[nodiscard]] Display display() const override {
        Display display;
        SDL_GetWindowSizeInPixels(window(), &display.pixels.width, &display.pixels.height);
        const float scale = display_scale();
        display.points = {static_cast<float>(std::max(display.pixels.width, 1)) / scale,
                          static_cast<float>(std::max(display.pixels.height, 1)) / scale};
        display.pixel_ratio = options_.pixel_ratio.value_or(std::min(scale, max_default_pixel_ratio));
        const SDL_WindowFlags flags = SDL_GetWindowFlags(window());
        display.visible = !(flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED));
        display.fullscreen = (flags & SDL_WINDOW_FULLSCREEN) != 0;
        const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window()));
        display.refresh_rate = mode && mode->refresh_rate > 0 ? mode->refresh_rate : usual_refresh_rate;
        return display;
    }

    void set_fullscreen(bool on) override { SDL_SetWindowFullscreen(window(), on); }

    void show_pointer(bool on) override {
        pointer_shown_ = on;
        on && !endless_.on() ? SDL_ShowCursor() : SDL_HideCursor();
    }
    void hold_pointer(Hold hold) override {
        SDL_SetHint(SDL_HINT_MOUSE_RELATIVE_SYSTEM_SCALE, hold.raw ? "0" : "1");
        SDL_SetWindowMouseGrab(window(), hold.confined || hold.relative);
        endless_.set(window(), hold.relative);
        show_pointer(pointer_shown_);
    }
    void capture_pointer(bool on) override { SDL_CaptureMouse(on); }

    void move_pointer(Vec2 fraction) override {
        Size size;
        SDL_GetWindowSize(window(), &size.width, &size.height);
        SDL_WarpMouseInWindow(window(), fraction.x * static_cast<float>(size.width),
                              fraction.y * static_cast<float>(size.height));
    }

    void set_pointer_image(Pixels image, int tip_x, int tip_y) override {
        const auto [width, height] = image.size;
        SDL_Cursor* fresh = nullptr;
        if (!image.size.empty()) {
            SDL_Surface* surface =
                SDL_CreateSurfaceFrom(width, height, SDL_PIXELFORMAT_RGBA32, image.data.data(), 4 * width);
            fresh = SDL_CreateColorCursor(surface, std::clamp(tip_x, 0, width - 1),
                                          std::clamp(tip_y, 0, height - 1));
            SDL_DestroySurface(surface);
        }
        SDL_SetCursor(fresh ? fresh : SDL_GetDefaultCursor());
        cursor_.reset(fresh);
    }

    [[nodiscard]] std::optional<gpu::NativeWindow> native_window() const override {
        using System = gpu::NativeWindow::System;
        const SDL_PropertiesID properties = SDL_GetWindowProperties(window());
        const auto pointer = [&](const char* name) {
            return SDL_GetPointerProperty(properties, name, nullptr);
        };
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        if (driver == "x11")
            return {{System::X11, pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER), nullptr,
                     static_cast<std::uint64_t>(
                         SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))}};
        if (driver == "wayland")
            return {{System::Wayland, pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER),
                     pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)}};
        if (driver == "windows")
            return {{System::Windows, pointer(SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER),
                     pointer(SDL_PROP_WINDOW_WIN32_HWND_POINTER)}};
        if (driver == "cocoa")
            return {{System::Metal, nullptr, SDL_Metal_GetLayer(SDL_Metal_CreateView(window()))}};
        fail("can't draw to a window of SDL's \"{}\" driver; --headless runs without one", driver);
    }

private:
    [[nodiscard]] SDL_Window* window() const { return window_.get(); }

    /// SDL has one queue for the process. An event goes to the host of its window, or with none, to every
    /// host.
    static void deal_out_events() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const SDL_Window* addressee = SDL_GetWindowFromEvent(&event);
            int count = 0;
            const std::unique_ptr<SDL_Window*, decltype(&SDL_free)> open(SDL_GetWindows(&count), SDL_free);
            for (SDL_Window* each : std::span(open.get(), static_cast<std::size_t>(count))) {
                auto* host = static_cast<WindowHost*>(
                    SDL_GetPointerProperty(SDL_GetWindowProperties(each), host_property, nullptr));
                if (host && (!addressee || addressee == each)) host->translate(event, host->waiting_);
            }
        }
    }

    /// Real pixels a point.
    [[nodiscard]] float display_scale() const {
        const float scale = SDL_GetWindowDisplayScale(window());
        return scale > 0 ? scale : 1;
    }

    /// In SDL's window coordinates, which are points on some platforms and pixels on others.
    [[nodiscard]] Size opening_size(const Settings& settings) const {
        const SDL_DisplayID screen = SDL_GetPrimaryDisplay();
        const Size points = options_.size.value_or(game_size_);
        const Vec2 size = Vec2{static_cast<float>(points.width), static_cast<float>(points.height)} *
                          std::max(SDL_GetDisplayContentScale(screen), 1.f);
        float zoom = 1;
        if (SDL_Rect usable; !options_.size && SDL_GetDisplayUsableBounds(screen, &usable)) {
            const float room =
                std::min(static_cast<float>(usable.w) / size.x, static_cast<float>(usable.h) / size.y);
            // Pixel art is made small, to be shown large.
            zoom = std::min(room, settings.integer_scale ? std::max(std::floor(room * 0.75f), 1.f) : 1.f);
        }
        return {std::max(1, static_cast<int>(size.x * zoom)), std::max(1, static_cast<int>(size.y * zoom))};
    }

    /// A window grows from its top left corner, which can take the rest off the screen.
    void keep_on_screen(Size size) {
        SDL_Rect usable;
        SDL_Point at;
        if (!SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(window()), &usable) ||
            !SDL_GetWindowPosition(window(), &at.x, &at.y))
            return;
        const int x = std::min(at.x, usable.x + std::max(usable.w - size.width, 0));
        const int y = std::min(at.y, usable.y + std::max(usable.h - size.height, 0));
        if (x != at.x || y != at.y) SDL_SetWindowPosition(window(), x, y);
    }

    void translate_key(const SDL_KeyboardEvent& key, Events& events) {
        if (const auto command = command_of_key(key.scancode, key.repeat); command && key.down)
            events.commands.push_back(*command);
        if (key.repeat || static_cast<int>(key.scancode) >= key_count) return;
        events.input.emplace_back(ControlMoved{key_control(key.scancode), key.down ? 1.f : 0.f});
        if (key.down && key.scancode == SDL_SCANCODE_F11) set_fullscreen(!display().fullscreen);
    }

    void translate(const SDL_Event& event, Events& events) {
        const auto move_mouse = [&](Vec2 place) {
            events.input.emplace_back(
                MouseMoved{place * (SDL_GetWindowPixelDensity(window()) / display_scale())});
        };
        switch (event.type) {
        case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
        case SDL_EVENT_QUIT: events.commands.push_back(Command::Quit); break;
        case SDL_EVENT_WINDOW_FOCUS_GAINED: set_focus(true); break;
        case SDL_EVENT_WINDOW_FOCUS_LOST: set_focus(false); break;
        // SDL has one pointer for all of a process's windows.
        case SDL_EVENT_WINDOW_MOUSE_ENTER: show_pointer(pointer_shown_); break;
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP: translate_key(event.key, events); break;
        case SDL_EVENT_TEXT_INPUT: events.input.emplace_back(TextTyped{event.text.text}); break;
        case SDL_EVENT_MOUSE_MOTION: move_mouse(endless_.follow(window(), event.motion)); break;
        case SDL_EVENT_MOUSE_WHEEL:
            events.input.emplace_back(WheelTurned{{event.wheel.x, event.wheel.y}});
            break;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP:
            if (event.button.button < SDL_BUTTON_LEFT || event.button.button > SDL_BUTTON_X2) break;
            if (!endless_.on()) move_mouse({event.button.x, event.button.y});
            events.input.emplace_back(
                ControlMoved{mouse_control(static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT)),
                             event.button.down ? 1.f : 0.f});
            break;
        default: gamepads_.translate(event, events.input);
        }
    }

    HostOptions options_;
    Size game_size_;
    Video video_;
    Gamepads gamepads_;
    Events waiting_;
    EndlessPointer endless_;
    bool pointer_shown_ = true;
    std::unique_ptr<SDL_Cursor, decltype(&SDL_DestroyCursor)> cursor_{nullptr, SDL_DestroyCursor};
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
};

} // namespace

std::unique_ptr<Host> make_window_host(const HostOptions& options, const Settings& settings) {
    return std::make_unique<WindowHost>(options, settings);
}

std::string window_system() {
    const Video video;
    return SDL_GetCurrentVideoDriver();
}

} // namespace molt
