#include "world/stage.h"

#include "core/stopwatch.h"
#include "world/actors/behaviours.h"
#include "world/actors/motions.h"
#include "world/actors/painter.h"
#include "world/actors/renderables.h"
#include "world/cameras.h"
#include "world/collision/characters.h"
#include "world/collision/colliders.h"
#include "world/physics/bodies.h"
#include "world/physics/bodies3d.h"
#include "world/sprites/animations.h"
#include "world/sprites/particles.h"
#include "world/sprites/tile_maps.h"
#include "world/time/lifetimes.h"
#include "world/time/timers.h"
#include "world/time/tweens.h"

namespace molt::world {

template <class T>
T* Stage::make(auto&... arguments) {
    return static_cast<T*>(systems_.emplace_back(std::make_unique<T>(*this, arguments...)).get());
}

Stage::Stage(const Files& files, Images& all_images, Jobs& jobs, Space& nodes, const Log& messages)
    : images(all_images), space(nodes), log(messages),
      pictures(std::make_unique<Pictures>(files, images, jobs)), painter_(std::make_unique<Painter>(*this)) {
    pictures->on_failure = [this](SceneId scene, const std::string& problem) {
        scenes.note_failure(scene, problem);
    };
    timers = make<Timers>();
    tweens = make<Tweens>();
    lifetimes = make<Lifetimes>();
    cameras = make<Cameras>();
    transforms = make<Transforms>();
    motions = make<Motions>();
    renderables = make<Renderables>(*pictures);
    colliders = make<Colliders>();
    characters = make<Characters>();
    bodies = make<Bodies>();
    physics = make<Physics>();
    animations = make<Animations>();
    tile_maps = make<TileMaps>(*pictures);
    colliders->set_tiles(*tile_maps);
    emitters = make<Emitters>(*pictures);

    behaviours = make<Behaviours>(); // last, so that a game's own drawing covers the rest of its actor
}

Stage::~Stage() {
    while (!systems_.empty()) systems_.pop_back();
}

void Stage::begin_step() {
    actors.reuse_slots();
    transforms->begin_step();
    timers->begin_step();
    tweens->begin_step();
    lifetimes->begin_step();
    scenes.swap_if_ready();
}

void Stage::call_posted() {
    while (!posted_.empty()) {
        const std::function<void()> call = std::move(posted_.front());
        posted_.pop_front();
        call();
    }
}

void Stage::step(double dt) {
    const Stopwatch stopwatch;
    const Scenes::Running running(scenes, scenes.current());
    scenes.update(dt);
    if (paused) {
        step_time = stopwatch.seconds();
        return;
    }
    behaviours->step(dt);
    timers->step(dt);
    tweens->step(dt);
    lifetimes->step(dt);

    colliders->place_newcomers();
    motions->step(dt);
    characters->step(dt);
    colliders->step();
    characters->feel(dt);

    bodies->step(dt);
    physics->step(dt);
    call_posted();
    animations->step(dt);
    tile_maps->step(dt);
    emitters->step(dt);
    call_posted();

    cameras->step(dt);
    step_time = stopwatch.seconds();
}

void Stage::draw(Canvas& canvas) {
    const Stopwatch stopwatch;
    drawn = true;
    painter_->paint(canvas, cameras->view(*cameras->find(cameras->of(scenes.current()))));
    draw_time = stopwatch.seconds();
}

} // namespace molt::world
