#pragma once

#include "hosts/terminal/reports.h"

namespace molt::terminal {

/// Turns a terminal's bytes into reports, however they are split. It drops what it doesn't understand.
class Parser {
public:
    void feed(std::string_view bytes, std::vector<Report>& out);

    /// How many seconds to wait for the rest of what has begun, if anything has.
    [[nodiscard]] std::optional<double> patience() const;
    /// No more has come, so an ESC was the Escape key.
    void give_up(std::vector<Report>& out);

private:
    /// False if the byte can't go on with what has begun.
    bool take(char byte, std::vector<Report>& out);
    bool take_in_sequence(char byte, std::vector<Report>& out);

    std::string begun_;
    std::optional<MouseButton> last_button_; ///< The oldest mouse protocol doesn't say which came up.
};

} // namespace molt::terminal
