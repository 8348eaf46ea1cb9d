#include "hosts/browser/host.h"

#include "core/page_text.h"
#include "hosts/browser/page.h"
#include "hosts/dead_zone.h"
#include "hosts/function_keys.h"
#include "hosts/pixel_ratio.h"
#include "runtime/focus.h"
#include "runtime/pointer.h"
#include "runtime/settings.h"

namespace molt {
namespace {

/// A browser doesn't tell its own. The page paces the frames, so all that counts is that there is one.
constexpr double refresh_rate = 60;

class BrowserHost final : public Host, public Pointer, public Focus {
public:
    BrowserHost(const Settings& settings, bool tools, std::function<std::int64_t()> frames_to_skip)
        : tools_(tools), frames_to_skip_(std::move(frames_to_skip)) {
        configure(settings);
    }

    void configure(const Settings& settings) override {
        page_host_set_title(settings.title.data(), settings.title.size());
    }

    void poll(Events& events) override {
        for (PageEvent event; page_host_next_event(&event);)
            translate(event, take_page_text(event.text), events);
    }

    [[nodiscard]] Display display() const override {
        PageDisplay page;
        page_host_display(&page);
        Display display;
        display.pixels = {page.width, page.height};
        display.points = {static_cast<float>(std::max(page.width, 1)) / page.pixel_ratio,
                          static_cast<float>(std::max(page.height, 1)) / page.pixel_ratio};
        display.pixel_ratio = std::min(page.pixel_ratio, max_default_pixel_ratio);
        const std::int64_t skipped = frames_to_skip_ ? frames_to_skip_() : 0;
        display.visible = !display.pixels.empty() && skipped <= 0;
        display.fullscreen = page.fullscreen != 0;
        // With none, the engine leaves a frame's work until the next, which must then be hidden too.
        display.refresh_rate = skipped > 1 ? 0 : refresh_rate;
        return display;
    }

    void set_fullscreen(bool on) override { page_host_set_fullscreen(on); }

    void show_pointer(bool on) override { page_host_show_pointer(on); }
    // Only RPG Maker games ask for the rest, and they don't run here.
    void capture_pointer(bool /*on*/) override {}
    void hold_pointer(Hold /*hold*/) override {}
    void move_pointer(Vec2 /*fraction*/) override {}
    void set_pointer_image(Pixels /*image*/, int /*tip_x*/, int /*tip_y*/) override {}

    [[nodiscard]] std::optional<gpu::NativeWindow> native_window() const override {
        return gpu::NativeWindow();
    }

private:
    void translate(const PageEvent& event, const std::string& text, Events& events) {
        using Kind = PageEvent::Kind;
        std::vector<InputEvent>& input = events.input;
        const auto obey = [&](bool repeat) {
            if (const auto command = command_of_key(event.code, repeat); command && tools_)
                events.commands.push_back(*command);
        };
        switch (event.kind) {
        case Kind::Key:
            if (event.x > 0) obey(false);
            input.emplace_back(ControlMoved{key_control(event.code), event.x});
            break;
        case Kind::KeyRepeat: obey(true); break;
        case Kind::Text: input.emplace_back(TextTyped{text}); break;
        case Kind::Mouse: input.emplace_back(MouseMoved{{event.x, event.y}}); break;
        case Kind::Button:
            input.emplace_back(ControlMoved{mouse_control(static_cast<MouseButton>(event.code)), event.x});
            break;
        case Kind::Wheel: input.emplace_back(WheelTurned{{event.x, event.y}}); break;
        case Kind::PadIn: input.emplace_back(PadChanged{event.pad, text}); break;
        case Kind::PadOut: input.emplace_back(PadChanged{event.pad, std::nullopt}); break;
        case Kind::PadControl:
            input.emplace_back(ControlMoved{pad_control(event.pad, static_cast<PadControl>(event.code)),
                                            past_dead_zone(event.x)});
            break;
        case Kind::Focus: set_focus(event.x > 0); break;
        }
    }

    bool tools_;
    std::function<std::int64_t()> frames_to_skip_;
};

} // namespace

std::unique_ptr<Host> make_browser_host(const Settings& settings, bool tools,
                                        std::function<std::int64_t()> frames_to_skip) {
    return std::make_unique<BrowserHost>(settings, tools, std::move(frames_to_skip));
}

} // namespace molt
