#include "runtime/audio.h"

#include "audio/speaker.h"
#include "audio/tape.h"
#include "core/error.h"
#include "files/files.h"

namespace molt {
namespace {

constexpr char file_key = 'f', name_key = 'n';

} // namespace

Audio::Audio(Files& files, Log log, const std::filesystem::path& out)
    : files_(files), log_(std::move(log)),
      tape_(out.empty() ? nullptr : std::make_unique<audio::Tape>(out, log_)) {}

Audio::~Audio() = default;

std::string_view Audio::key(char kind, std::string_view name) {
    return key_.assign(1, kind).append(name);
}

std::shared_ptr<const Clip> Audio::decode(const std::string& path, bool whole) {
    std::string bytes = files_.read(path);
    try {
        Clip clip = decode_sound(std::move(bytes));
        if (whole && !clip.flaw.empty()) fail("{}", clip.flaw);
        const auto warn = [&](const std::string& problem) {
            if (warned_.insert(path + problem).second) log_.warn(fmt("{}: {}", path, problem));
        };
        if (!clip.flaw.empty()) warn(clip.flaw + ", and only a part of it will be heard");
        if (!clip.tag_problem.empty()) warn(clip.tag_problem);
        clip.name = path;
        return std::make_shared<const Clip>(std::move(clip));
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
}

void Audio::set_clip(Sound& sound, std::shared_ptr<const Clip> clip) {
    voices_.replace(*sound.clip, clip);
    sound.clip = std::move(clip);
}

Handle<Sound> Audio::load(std::string_view path) {
    if (const Handle<Sound> known = sounds_.ask(key(file_key, path))) return known;
    const std::string normal = normalize_path(path);
    if (const Handle<Sound> known = sounds_.ask(key(file_key, normal))) return known;
    return sounds_.add(key_, {.clip = decode(normal, false)});
}

bool Audio::reload(std::string_view path) {
    Sound* sound = find(sounds_.peek(key(file_key, path)));
    if (sound) set_clip(*sound, decode(std::string(path), sound->clip->flaw.empty()));
    return sound != nullptr;
}

Handle<Sound> Audio::named(std::string_view name) {
    return sounds_.ask(key(name_key, name));
}

Handle<Sound> Audio::set_named(std::string_view name, std::shared_ptr<const Clip> clip) {
    const Handle<Sound> known = named(name);
    if (!known) return sounds_.add(key_, {.clip = std::move(clip)});
    set_clip(*find(known), std::move(clip));
    return known;
}

bool Audio::age() {
    sounds_.each([&](Handle<Sound>, Sound& sound) {
        if (voices_.plays(*sound.clip)) sound.idle_seconds = 0;
    });
    return sounds_.age([](const Sound&) {});
}

void Audio::set_pace(double pace) {
    if (speaker_ && pace == 0 && pace_ != 0) speaker_->silence();
    pace_ = pace;
}

void Audio::step(double seconds, bool unseen) {
    if (!unseen && (tape_ || pace_ > 0)) {
        const std::span<const audio::Cue> cues = voices_.cues(seconds);
        if (pace_ > 0 && !speaker_ && !cues.empty()) speaker_ = std::make_unique<audio::Speaker>(log_);
        if (pace_ > 0 && speaker_) speaker_->follow(cues, pace_);
        if (tape_) tape_->record(cues, seconds);
    }
    voices_.advance(seconds);
}

void Audio::start_again() {
    if (speaker_) speaker_->silence();
    if (tape_) tape_->silence();
    voices_ = {};
    sounds_ = {};
}

} // namespace molt
