#include "api/audio.h"

#include "core/memory.h"

namespace molt::api {
namespace {

double within(std::string_view name, double value, double least, double most) {
    if (!(value >= least && value <= most))
        fail("{} must be from {} to {}, not {}", name, least, most, value);
    return value;
}

Clip clip_of(std::string_view name, const List<float>& samples, SampleOptions options) {
    within("rate", options.rate, 1, Clip::most_rate);
    if (options.channels != 1 && options.channels != 2)
        fail("channels must be 1 or 2, not {}", options.channels);
    const auto count = static_cast<std::int64_t>(samples.size());
    if (count == 0) fail("a sound needs at least one sample");
    if (count % options.channels != 0) fail("two channels need an even number of samples, not {}", count);
    const auto loud =
        std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > Clip::most_level; });
    if (loud != samples.end())
        fail("sample {} is {}, but full scale is from -1 to 1", loud - samples.begin() + 1, *loud);
    check_memory(samples.size() * sizeof(float));
    const std::int64_t frames = count / options.channels;
    return {std::string(name),
            options.rate,
            options.channels,
            frames,
            0,
            frames,
            {samples.begin(), samples.end()}};
}

std::uint64_t hash_of(const Clip& clip) {
    const std::string_view bytes(reinterpret_cast<const char*>(clip.samples.data()),
                                 clip.samples.size() * sizeof(float));
    return stable_hash(bytes, stable_hash(fmt("{} {}", clip.rate, clip.channels)));
}

} // namespace

double checked_volume(double volume) {
    return within("volume", volume, 0, 16);
}

double checked_pitch(double pitch) {
    return within("pitch", pitch, 0.01, 16);
}

double checked_pan(double pan) {
    return within("pan", pan, -1, 1);
}

double checked_time(std::string_view name, double seconds) {
    if (!(seconds >= 0)) fail("{} must be 0 or more, not {}", name, seconds);
    return seconds;
}

Handle<audio::Voice> play_sound(Engine& engine, const Playable& sound, const VoiceOptions& options) {
    Audio& service = engine.audio();
    audio::Voice voice{.bus = service.voices().master(),
                       .volume = audio::Fader(checked_volume(options.volume)),
                       .envelope = audio::Fader(0),
                       .pitch = checked_pitch(options.pitch),
                       .pan = checked_pan(options.pan),
                       .loop = options.loop};
    voice.envelope.fade(1, checked_time("fade_in", options.fade_in));
    const double position = checked_time("position", options.position);
    const auto* path = std::get_if<std::string_view>(&sound);
    voice.clip = (path ? *service.find(service.load(*path)) : *std::get<Ref<Sound>>(sound)).clip;
    if (options.bus) {
        const auto* name = std::get_if<std::string_view>(&*options.bus);
        voice.bus = name ? service.voices().bus(*name) : std::get<Ref<audio::Bus>>(*options.bus).handle;
    }
    return service.voices().play(std::move(voice), position);
}

Handle<Sound> sound_from_samples(Engine& engine, std::string_view name, const List<float>& samples,
                                 SampleOptions options) {
    Clip clip = clip_of(name, samples, options);
    Audio& service = engine.audio();
    TopLevel& top_level = engine.top_level();
    const bool repeated = top_level.running() && top_level.repeats(fmt("sound {}", name), hash_of(clip));
    const Handle<Sound> known = service.named(name);
    if (known) {
        const std::shared_ptr<const Clip> old = service.find(known)->clip;
        if (repeated ||
            (old->rate == clip.rate && old->channels == clip.channels && old->samples == clip.samples))
            return known;
        top_level.on_undo([&service, old] { service.set_named(old->name, old); });
    }
    return service.set_named(name, std::make_shared<const Clip>(std::move(clip)));
}

} // namespace molt::api
