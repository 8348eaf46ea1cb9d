#pragma once

#include "runtime/host.h"

namespace molt {

/// What a key asks of Molt as it goes down, or repeats.
[[nodiscard]] inline std::optional<Command> command_of_key(int usage, bool repeat) {
    constexpr std::array from_f1{Command::Inspect, Command::Pause,   Command::Step,
                                 Command::Slow,    Command::Restart, Command::RestartStaleCode,
                                 Command::Rewind,  Command::Mark};
    constexpr int f1 = 58;
    if (usage < f1 || usage - f1 >= std::ssize(from_f1)) return std::nullopt;
    const Command command = from_f1.at(static_cast<std::size_t>(usage - f1));
    return !repeat || command == Command::Step ? std::optional(command) : std::nullopt;
}

} // namespace molt
