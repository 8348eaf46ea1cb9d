#pragma once

#include "hosts/terminal/descriptor.h"

#include <array>

namespace molt::terminal {

/// Keeps what is written to stdout and stderr off the screen, in a file with no name. A stream that doesn't
/// lead to the terminal is left alone.
class HeldOutput {
public:
    /// Throws if there is nowhere to make the file.
    explicit HeldOutput(int terminal);

    void hold();
    /// Gives the streams back, and writes out what they got. A signal handler may call it.
    void release();

private:
    Descriptor file_;
    std::array<Descriptor, 2> originals_; ///< Of stdout and stderr.
};

} // namespace molt::terminal
