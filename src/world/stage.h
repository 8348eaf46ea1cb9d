#pragma once

#include "core/geometry.h"
#include "world/actors/actors.h"
#include "world/scenes.h"

#include <deque>

namespace molt {
class Files;
class Images;
class Jobs;
class Log;
class Space;
} // namespace molt

namespace molt::world {

class Animations;
class Behaviours;
class Bodies;
class Cameras;
class Characters;
class Colliders;
class Emitters;
class Lifetimes;
class Motions;
class Physics;
class Pictures;
class Renderables;
class TileMaps;
class Timers;
class Transforms;
class Tweens;

/// A game's retained world: its actors and scenes, and the systems that step and draw them.
/// It must go before the images and the 3D nodes.
class Stage {
public:
    Stage(const Files& files, Images& all_images, Jobs& jobs, Space& nodes, const Log& messages);
    ~Stage();

    Images& images;
    Space& space;
    const Log& log;
    /// For what systems draw at random. They must leave the scripts' own numbers alone.
    std::uint64_t seed = 0;
    /// In game units: the game's size, and the part of it that the window shows.
    Vec2 screen_size;
    Rect visible_area;
    /// Whether the game has stopped its world's time, as for a menu. It lasts no longer than the scene.
    bool paused = false;
    /// Whether the game wants the mouse pointer over its stage. It outlasts a scene, but not a restart.
    bool pointer_visible = true;

    const std::unique_ptr<Pictures> pictures;
    Actors actors{*this};
    Scenes scenes{*this};

    // The systems, which are never null once it is made.
    Transforms* transforms = nullptr;
    Motions* motions = nullptr;
    Renderables* renderables = nullptr;
    Behaviours* behaviours = nullptr;
    Timers* timers = nullptr;
    Tweens* tweens = nullptr;
    Lifetimes* lifetimes = nullptr;
    Cameras* cameras = nullptr;
    Colliders* colliders = nullptr;
    Characters* characters = nullptr;
    TileMaps* tile_maps = nullptr;
    Animations* animations = nullptr;
    Emitters* emitters = nullptr;
    Physics* physics = nullptr;
    Bodies* bodies = nullptr;
    [[nodiscard]] std::span<const std::unique_ptr<System>> systems() const { return systems_; }

    /// Before the game's update. Any of these may throw what a script raises.
    void begin_step();
    /// After it.
    void step(double dt);
    /// Has `call` made later in this step, once no system is in the middle of its work. It must check that
    /// what it is about is still there. Those left when one fails are made in the next step.
    void post(std::function<void()> call) { posted_.push_back(std::move(call)); }

    /// The way to the next update, for the frame being drawn; 1 at other times.
    double alpha = 1;
    /// Whether `draw` has been called in that frame.
    bool drawn = false;
    void draw(Canvas& canvas);

    /// In seconds: what the latest step and the latest drawing took.
    double step_time = 0, draw_time = 0;

private:
    template <class T>
    T* make(auto&... arguments);
    void call_posted();

    std::vector<std::unique_ptr<System>> systems_;
    std::unique_ptr<Painter> painter_;
    std::deque<std::function<void()>> posted_;
};

} // namespace molt::world
