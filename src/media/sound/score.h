#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace molt {

/// A MIDI file's tracks, merged and timed.
struct Score {
    enum Kind : std::uint8_t { NoteOff = 0x80, NoteOn = 0x90, Controller = 0xb0, Exclusive = 0xf0 };

    struct Event {
        std::int64_t frame = 0;
        /// Its status, then all its data. An exclusive message lacks its closing byte.
        std::string message;

        [[nodiscard]] std::uint8_t byte(std::size_t at) const {
            return static_cast<std::uint8_t>(message[at]);
        }
        [[nodiscard]] int kind() const { return byte(0) & 0xf0; }
    };

    std::vector<Event> events; ///< In order.
    std::int64_t loop_start = 0, end = 0;
};

/// With `rate` frames to a second. Throws if the file is damaged.
[[nodiscard]] Score read_score(std::string_view file, int rate);

} // namespace molt
