#include "world/time/tweens.h"

namespace molt::world {
namespace {

double legs_of(const Tween& tween) {
    return tween.plays * (tween.yoyo ? 2 : 1);
}

/// From 0 at the start values to 1 at the end ones, before easing. The tween is under way.
double progress(const Tween& tween) {
    const double legs = std::max(0.0, tween.age.seconds() - tween.delay) / tween.seconds;
    // A step that ends with a leg shows that leg's end, and not the next one's start.
    const double leg = std::max(0.0, std::ceil(legs - 1e-9) - 1), part = legs - leg;
    return tween.yoyo && std::fmod(leg, 2) == 1 ? 1 - part : part;
}

} // namespace

Handle<Tween> Tweens::start(Tween tween) {
    const bool prompt = tween.delay == 0;
    if (prompt)
        for (const Track& track : tween.tracks) track.check(*tween.target);
    const Handle<Tween> made = add(std::move(tween), "tweens");
    if (prompt && stage.scenes.is_running(find(made)->scene)) claim(*find(made));
    return made;
}

void Tweens::claim(Tween& tween) {
    tween.claimed = tween.target->identity();
    for (Track& track : tween.tracks) {
        const auto [rival, its_track] =
            std::exchange(claims_[{tween.claimed, track.name()}], std::pair(&tween, &track));
        if (!rival) continue;
        its_track->taken = true;
        rival->over |= std::ranges::all_of(rival->tracks, &Track::taken);
    }
}

void Tweens::forgetting(const Tween& tween) {
    if (!tween.claimed) return;
    for (const Track& track : tween.tracks)
        if (!track.taken) claims_.erase({tween.claimed, track.name()});
}

void Tweens::play(Tween& tween) {
    const Kept& target = *tween.target;
    if (!tween.claimed) {
        for (Track& track : tween.tracks) track.start(target);
        claim(tween);
    }
    const bool last = tween.age.has_reached(tween.delay + tween.seconds * legs_of(tween));
    const double part = last ? (tween.yoyo ? 0 : 1) : ease(tween.easing, progress(tween));
    for (Track& track : tween.tracks)
        if (!track.taken && !tween.over) track.write(target, part);
    if (last && !tween.over) finish(tween);
}

void Tweens::finish(Tween& tween) {
    tween.over = true;
    if (!tween.on_finish) return;
    stage.post([this, scene = tween.scene, target = tween.target, call = std::move(tween.on_finish)] {
        if (!stage.scenes.exists(scene) || !target->alive()) return;
        const Scenes::Running running(stage.scenes, scene);
        call();
    });
}

void Tweens::step(double dt) {
    const auto play_or_stop = [this](Tween& tween) {
        tween.over |= !tween.target->alive();
        if (tween.over) return;
        try {
            play(tween);
        } catch (const Error& error) {
            tween.over = true;
            fail("a tween has stopped: {}", error.what());
        }
    };
    // Those that start go last, so that one which ends in the same step gets to its end.
    std::vector<Tween*> starting;
    advance(dt, [&](Tween& tween) {
        if (tween.claimed)
            play_or_stop(tween);
        else if (tween.age.has_reached(tween.delay) || !tween.target->alive())
            starting.push_back(&tween);
    });
    for (Tween* tween : starting) play_or_stop(*tween);
}

} // namespace molt::world
