#include "world/sprites/animations.h"

#include "core/log.h"
#include "world/actors/renderables.h"
#include "world/sprites/frame_clock.h"
#include "world/stage.h"

namespace molt::world {
namespace {

/// Returns whether that is past the end of a clip that doesn't loop.
bool seek(Animation& animation, double time) {
    const Clip& clip = *animation.clip();
    const auto count = static_cast<double>(clip.frames.size());
    const double duration = count / clip.rate;
    if (time >= duration) time = clip.loop ? std::fmod(time, duration) : duration;
    const bool over = !clip.loop && frames_passed(time, clip.rate) >= count;
    animation.time = time;
    animation.frame =
        over ? clip.frames.back() : clip.frames[looped_frame(time, clip.rate, clip.frames.size())];
    return over;
}

} // namespace

void Animations::start(Animation& animation, std::size_t clip, double time) const {
    animation.current = clip;
    animation.finished = false;
    animation.fresh = true;
    seek(animation, time);
    show(animation);
}

void Animations::hold(Animation& animation, int frame) const {
    animation.current.reset();
    animation.finished = false;
    animation.frame = frame;
    show(animation);
}

void Animations::show(Animation& animation) const {
    if (animation.loose()) return;
    const SheetGrid& grid = animation.grid;
    PixelRect part = grid.at(0, 0);
    if (const Pictures::Id picture = (*stage.renderables)[animation.renderable].picture.shown) {
        const Rect& image = stage.pictures->image(picture).area;
        const auto [columns, rows] = grid.count(image);
        if (animation.frame <= columns * rows)
            part = grid.at((animation.frame - 1) % columns, (animation.frame - 1) / columns);
        else if (!std::exchange(animation.warned, true))
            stage.log.warn(
                fmt("an Animation has the frame {}, but its image of {}×{} has only {} frames of {}×{}",
                    animation.frame, image.width, image.height, columns * rows, grid.part.width,
                    grid.part.height));
    }
    if (std::exchange(animation.shown, part) != part)
        stage.renderables->crop(animation.renderable, part.rect());
}

void Animations::step(double dt) {
    std::vector<std::pair<std::uint64_t, Index>> ended;
    each([&](Index index, Animation& animation) {
        const Actor& actor = stage.actors[animation.actor];
        if (!actor.active) return;
        const bool fresh = std::exchange(animation.fresh, false);
        if (animation.current && !animation.finished && !animation.paused && !fresh) {
            animation.finished = seek(animation, animation.time + dt * animation.speed);
            if (animation.finished && animation.on_finish) ended.emplace_back(actor.order, index);
        }
        show(animation); // even on the same frame, since the image may be another
    });

    std::ranges::sort(ended);
    for (const auto& [order, index] : ended)
        stage.post([this, which = handle(index), name = (*this)[index].clip()->name] {
            const Animation* animation = find(which);
            if (!animation || !animation->on_finish) return;
            const Scenes::Running running(stage.scenes, stage.actors[animation->actor].scene);
            animation->on_finish(name);
        });
}

void Animations::added(Index index) {
    Animation& animation = (*this)[index];
    animation.renderable = stage.actors.get(animation.actor, *stage.renderables);
    show(animation);
}

void Animations::removing(Index index) {
    stage.renderables->crop((*this)[index].renderable, std::nullopt);
}

} // namespace molt::world
