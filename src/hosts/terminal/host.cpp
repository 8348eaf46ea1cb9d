#include "core/error.h"
#include "hosts/hosts.h"
#include "hosts/terminal/controls.h"
#include "hosts/terminal/link.h"
#include "runtime/focus.h"
#include "runtime/settings.h"

namespace molt {
namespace {

/// Half a cell is then the mean of 4x4 pixels. A huge terminal gets 2x2, or 1.
float default_pixel_ratio(Size cells) {
    const int count = cells.width * cells.height;
    return count <= 30'000 ? 0.5f : count <= 120'000 ? 0.25f : 0.125f;
}

class TerminalHost final : public Host, public Focus {
public:
    TerminalHost(const HostOptions& options, const Settings& settings) : options_(options) {
        configure(settings);
    }

    void configure(const Settings& settings) override { link_.set_title(settings.title); }

    void poll(Events& events) override {
        if (!link_.follow_job_control()) events.commands.push_back(Command::Quit);
        size_ = link_.size();
        const double now = link_.now();
        for (const terminal::Link::Arrival& arrival : link_.take_arrivals()) {
            controls_.take(arrival.report, arrival.time, events);
            if (std::holds_alternative<terminal::FocusLost>(arrival.report)) set_focus(false);
            if (std::holds_alternative<terminal::FocusGained>(arrival.report)) set_focus(true);
        }
        controls_.pass_time(now, events);
    }

    [[nodiscard]] Display display() const override {
        const Vec2 points{static_cast<float>(size_.width) * terminal_cell.x,
                          static_cast<float>(size_.height) * terminal_cell.y};
        return {.points = points,
                .pixel_ratio = options_.pixel_ratio.value_or(default_pixel_ratio(size_)),
                .pixels = {static_cast<int>(points.x), static_cast<int>(points.y)},
                .cells = size_};
    }

    void show(const CellGrid& cells) override { link_.show(cells); }

private:
    HostOptions options_;
    terminal::Link link_;
    terminal::Controls controls_;
    Size size_ = link_.size();
};

} // namespace

std::unique_ptr<Host> make_terminal_host(const HostOptions& options, const Settings& settings) {
    return std::make_unique<TerminalHost>(options, settings);
}

std::string terminal_summary() {
    constexpr std::array colors{"no colours", "8 colours", "16 colours", "256 colours", "true colour"};
    const terminal::Descriptor device = terminal::open_terminal();
    const terminal::Terminfo terminfo(device.get());
    const terminal::Description& is = terminfo.description();
    const Size size = terminal::size_of(device.get());
    return fmt("{}, {}x{}, {}, {}", is.name, size.width, size.height,
               colors.at(static_cast<std::size_t>(is.depth)), is.utf8 ? "UTF-8" : "ASCII");
}

} // namespace molt
