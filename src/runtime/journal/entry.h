#pragma once

#include "input/input.h"

namespace molt {

/// What a game can ask of the world outside it, and be told something else in another run.
enum class Reading : std::uint8_t {
    Time,  ///< Whole seconds since 1970.
    Zone,  ///< How many seconds local time is ahead of that.
    Clock, ///< Seconds of the processor's time.
    Env,   ///< An environment variable, by name.
};

/// One thing that came from outside a game. docs/replay.md has the line for each.
struct Entry {
    /// None stands for what isn't there.
    using Bytes = std::optional<std::string>;

    struct Window {
        Vec2 points;
        float pixel_ratio = 1;
        bool fullscreen = false;
        std::optional<Size> cells; ///< Of a terminal.

        friend bool operator==(const Window&, const Window&) = default;
    };
    /// It holds until the next. A run starts with the focus.
    struct Focus {
        bool held = true;
    };
    /// It is the answer from that call in its frame onwards.
    struct Answer {
        Reading reading = Reading::Time;
        std::string key;
        Bytes value;
        int call = 1;
    };
    /// A file of the data folder, as it was before the game ran.
    struct DataFile {
        std::string path;
        Bytes content;
    };
    /// An image that had not arrived by this step.
    struct Loading {
        std::string path;
    };
    /// How many readbacks had not arrived by this step.
    struct Readbacks {
        std::size_t under_way = 0;
    };
    /// Stands for where the game's random numbers had got to after this step.
    struct RandomMark {
        std::uint32_t mark = 0;
    };
    struct End {};

    using What =
        std::variant<InputEvent, Window, Focus, Answer, DataFile, Loading, Readbacks, RandomMark, End>;

    /// The update that sees it; 0 for the top level and `init`.
    std::int64_t frame = 0;
    What what;
};

} // namespace molt
