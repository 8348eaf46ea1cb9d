#pragma once

#include "media/sound.h"

#include <array>

namespace molt::audio {

/// Left, then right.
using Stereo = std::array<float, 2>;

/// How a sound is to be played for a while.
struct Playing {
    double pitch = 1;
    Stereo from{}, to{}; ///< Its gains go from one to the other in `seconds`, and stay there.
    double seconds = 0;
};

/// What one voice does in one step of the game. It is all that a mixer knows of voices.
struct Cue {
    /// The same from step to step while the voice plays straight on. Never 0.
    std::uint64_t take = 0;
    std::shared_ptr<const Clip> clip;
    std::int64_t frame = 0; ///< Where it is as the step begins.
    Playing playing;
    bool loop = false;
    bool last = false;  ///< It reaches its end in this step, so it isn't cut off when its cues stop.
    bool first = false; ///< The voice has yet to be heard.
};

} // namespace molt::audio
