#include "api/animations.h"

#include "core/suggest.h"

namespace molt::api {
namespace {

world::Clip clip_of(const std::string& name, const ClipOptions& options) {
    const std::string frame = fmt("a frame of the clip \"{}\"", name);
    world::Clip clip{
        name, {}, frame_rate(fmt("the rate of the clip \"{}\"", name), options.rate), options.loop};
    if (options.from && options.to && options.frames.empty()) {
        const int first = part_number(frame, *options.from, 1), last = part_number(frame, *options.to, 1);
        for (int i = 0; i <= std::abs(last - first); ++i)
            clip.frames.push_back(static_cast<std::uint16_t>(last < first ? first - i : first + i));
    } else if (!options.from && !options.to) {
        for (const int number : options.frames) clip.frames.push_back(part_number(frame, number, 1));
    }
    if (clip.frames.empty()) fail("the clip \"{}\" needs either `frames`, or `from` and `to`", name);
    return clip;
}

} // namespace

Handle<world::Animation> make_animation(Engine& engine, const SpriteAnimationOptions& options) {
    world::Animation animation;
    animation.grid =
        sheet_grid("frame", options.frame_width, options.frame_height, options.margin, options.spacing);
    for (const auto& [name, clip] : options.clips) animation.clips.push_back(clip_of(name, clip));
    animation.speed = animation_speed(options.speed);
    animation.on_finish = options.on_finish;
    if (options.play) play_clip(engine, animation, *options.play, {});
    return engine.stage().animations->make(std::move(animation));
}

void play_clip(Engine& engine, world::Animation& animation, std::string_view name,
               std::optional<double> time) {
    const auto found = std::ranges::find(animation.clips, name, &world::Clip::name);
    if (found == animation.clips.end()) {
        std::vector<std::string_view> names;
        names.reserve(animation.clips.size());
        for (const world::Clip& clip : animation.clips) names.emplace_back(clip.name);
        fail("there is no clip \"{}\"{}", name, suggestion(name, names));
    }
    if (animation.clip() == &*found && !animation.finished && !time) return;
    engine.stage().animations->start(animation, static_cast<std::size_t>(found - animation.clips.begin()),
                                     not_negative("time", time.value_or(0)));
}

} // namespace molt::api
