#pragma once

#include "world/time/easing.h"
#include "world/time/schedule.h"
#include "world/time/track.h"

#include <map>

namespace molt::world {

/// Moves fields of a script's table or object to new values over time.
struct Tween : Scheduled {
    std::shared_ptr<Kept> target;
    std::vector<Track> tracks;
    double seconds = 0, delay = 0;
    double plays = 1;  ///< May be infinite. If it isn't 1, `seconds` must be above 0.
    bool yoyo = false; ///< Each play goes there and back.
    Easing easing = Easing::Linear;
    std::function<void()> on_finish;

    const void* claimed = nullptr; ///< The target's identity, once it has started.
};

class Tweens final : public Schedule<Tween> {
public:
    using Schedule::Schedule;

    /// Throws, and changes nothing, if it has no delay and its target would refuse one of its ends.
    Handle<Tween> start(Tween tween);
    /// A tween that can't read or write its target is ended, and the error thrown.
    void step(double dt);

protected:
    void forgetting(const Tween& tween) override;

private:
    /// Takes its fields from any other tweens that have them.
    void claim(Tween& tween);
    void play(Tween& tween);
    void finish(Tween& tween);

    /// Which tween has each field of each target.
    std::map<std::pair<const void*, std::string>, std::pair<Tween*, Track*>> claims_;
};

} // namespace molt::world
