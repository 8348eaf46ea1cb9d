#pragma once

#include "api/by_name.h"
#include "api/components.h"
#include "api/sheet_grids.h"
#include "world/actors/transforms.h"
#include "world/sprites/animations.h"

namespace molt::api {

template <>
struct Class<world::Animation> : ComponentClass<world::Animation, &world::Stage::animations> {
    static constexpr std::string_view name = "Animation",
                                      doc = "Shows its actor's image a frame at a time. It needs a "
                                            "Renderable. Frames count from 1, row by row.";
};

struct ClipOptions {
    std::vector<int> frames;
    std::optional<int> from, to;
    double rate = 10;
    bool loop = true;
};

template <>
struct Record<ClipOptions> {
    static constexpr std::string_view name = "Clip", doc = "Frames to show in turn.";
    static void fields(auto&& field) {
        field("frames", &ClipOptions::frames, "Their numbers. Repeat one to show it for longer.");
        field("from", &ClipOptions::from, "In place of that, the first of a run.");
        field("to", &ClipOptions::to, "Its last, which may be the lower.");
        field("rate", &ClipOptions::rate, "In frames a second; 10.");
        field("loop", &ClipOptions::loop, "True by default. Otherwise it stays on its last frame.");
    }
};

using FinishCallback = std::function<void(std::string)>;

struct SpriteAnimationOptions {
    std::optional<int> frame_width, frame_height;
    int margin = 0, spacing = 0;
    ByName<ClipOptions> clips;
    std::optional<std::string> play;
    double speed = 1;
    FinishCallback on_finish;
};

template <>
struct Record<SpriteAnimationOptions> {
    static constexpr std::string_view name = "SpriteAnimationOptions", doc = "How an Animation starts.";
    static void fields(auto&& field) {
        using Options = SpriteAnimationOptions;
        field("frame_width", &Options::frame_width, "In the image's pixels. It must be given.");
        field("frame_height", &Options::frame_height, "By default, the same.");
        field("margin", &Options::margin, "The pixels above and to the left of the first frame; 0.");
        field("spacing", &Options::spacing, "The pixels between frames; 0.");
        field("clips", &Options::clips, "By name.");
        field("play", &Options::play, "The clip to start with. Without one, it shows frame 1.");
        field("speed", &Options::speed, "Multiplies each clip's rate; 1.");
        field("on_finish", &Options::on_finish, "Gets the name of a clip that doesn't loop, when that ends.");
    }
};

struct ClipPlayOptions {
    std::optional<double> time;
};

template <>
struct Record<ClipPlayOptions> {
    static constexpr std::string_view name = "ClipPlayOptions", doc = "How a clip is played.";
    static void fields(auto&& field) {
        field("time", &ClipPlayOptions::time, "Starts it from these seconds in, even if it is running.");
    }
};

[[nodiscard]] Handle<world::Animation> make_animation(Engine& engine, const SpriteAnimationOptions& options);
void play_clip(Engine& engine, world::Animation& animation, std::string_view name,
               std::optional<double> time);
[[nodiscard]] inline double animation_speed(double speed) {
    return world::within_reach("speed", not_negative("speed", speed));
}

void declare_animations(auto& api) {
    using Self = Ref<world::Animation>;
    api.module("world");
    api.acts("Animation(options) -> animation", "A new Animation, to add to an actor.",
             [](Engine& e, const SpriteAnimationOptions& options) { return make_animation(e, options); });

    declare_component<world::Animation>(api);
    api.acts("play(self, clip, options) -> self",
             "Starts a clip. If that one is running already, it goes on.",
             [](Engine& e, Self self, std::string_view clip, std::optional<ClipPlayOptions> options) {
                 play_clip(e, *self, clip, options ? options->time : std::nullopt);
                 return self;
             });
    api.waits("wait(self) -> self",
              "Suspends the running task while a clip that doesn't loop is running, or until this is freed.",
              [](Engine& e, Handle<world::Animation> self) {
                  const world::Animation* animation = e.stage().animations->find(self);
                  return !animation || !animation->current || animation->clip()->loop || animation->finished;
              });
    api.property("clip", "The name of the clip that it played last, or nil once `frame` has been set.",
                 [](Engine&, Self self) {
                     return self->current ? std::optional<std::string_view>(self->clip()->name)
                                          : std::nullopt;
                 });
    api.property("playing", "Whether that clip has yet to end.",
                 [](Engine&, Self self) { return self->current && !self->finished; });
    api.property(
        "frame", "The frame of the image that it shows. Setting it stops the clip.",
        [](Engine&, Self self) { return self->frame; },
        [](Engine& e, Self self, int frame) {
            e.stage().animations->hold(*self, part_number("frame", frame, 1));
        });
    api.property(
        "paused", "True stops its time, whichever clip is played.",
        [](Engine&, Self self) { return self->paused; },
        [](Engine&, Self self, bool paused) { self->paused = paused; });
    api.property(
        "speed", "Multiplies each clip's rate.", [](Engine&, Self self) { return Number{self->speed}; },
        [](Engine&, Self self, double speed) { self->speed = animation_speed(speed); });
    api.property(
        "on_finish", "Gets the name of a clip that doesn't loop, when that ends.",
        [](Engine&, Self self) { return std::optional(self->on_finish); },
        [](Engine&, Self self, const std::optional<FinishCallback>& callback) {
            self->on_finish = callback.value_or(nullptr);
        });
}

} // namespace molt::api
