#include "hosts/hosts.h"
#include "hosts/subsystem.h"
#include "runtime/settings.h"

#include <SDL3/SDL_events.h>

namespace molt {
namespace {

class HeadlessHost final : public Host {
public:
    HeadlessHost(const HostOptions& options, const Settings& settings) : options_(options) {
        display_.visible = options.rendered;
        configure(settings);
    }

    void configure(const Settings& settings) override {
        const Size size = options_.size.value_or(Size{settings.width, settings.height});
        display_.points = {static_cast<float>(size.width), static_cast<float>(size.height)};
        display_.pixel_ratio = options_.pixel_ratio.value_or(1);
    }

    void poll(Events& events) override {
        // SDL turns Ctrl-C and SIGTERM into this event. Others may be for another engine's window.
        SDL_PumpEvents();
        SDL_Event event;
        if (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_QUIT, SDL_EVENT_QUIT) > 0)
            events.commands.push_back(Command::Quit);
    }

    [[nodiscard]] Display display() const override { return display_; }

private:
    Subsystem signals_{SDL_INIT_EVENTS};
    HostOptions options_;
    Display display_;
};

} // namespace

std::unique_ptr<Host> make_headless_host(const HostOptions& options, const Settings& settings) {
    return std::make_unique<HeadlessHost>(options, settings);
}

} // namespace molt
