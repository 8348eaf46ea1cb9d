#include "rgss/sound/clips.h"

#include "rgss/files/paths.h"
#include "rgss/sound/soundfont.h"
#include "runtime/audio.h"
#include "runtime/engine.h"

#include <algorithm>

namespace molt::rgss {
namespace {

/// How Windows Media's container starts.
constexpr std::string_view asf_mark = "\x30\x26\xb2\x75\x8e\x66\xcf\x11";

} // namespace

std::shared_ptr<const Clip> Clips::load(std::string_view name) {
    if (const auto found = kept_.find(name); found != kept_.end()) {
        found->second.last_use = ++uses_;
        return found->second.clip;
    }
    std::optional<Paths::File> file = runtime_.part<Paths>().read(name, Paths::Use::Sound);
    if (!file) return nullptr;

    Kept fresh{.path = file->path, .last_use = ++uses_};
    const std::size_t file_size = file->bytes.size();
    try {
        fresh.clip = decode(file->path, std::move(file->bytes));
        fresh.bytes = fresh.clip->streamed() ? file_size : fresh.clip->samples.size() * sizeof(float);
    } catch (const Error& error) {
        runtime_.warn_once(fmt("{}; the game goes on without it", error.what()));
    }
    make_room(fresh.bytes);
    bytes_ += fresh.bytes;
    return kept_.emplace(name, std::move(fresh)).first->second.clip;
}

void Clips::make_room(std::size_t bytes) {
    while (!kept_.empty() && bytes_ + bytes > most_bytes) {
        const auto oldest =
            std::ranges::min_element(kept_, {}, [](const auto& entry) { return entry.second.last_use; });
        bytes_ -= oldest->second.bytes;
        kept_.erase(oldest);
    }
}

std::shared_ptr<const Clip> Clips::decode(const std::string& path, std::string bytes) {
    Clip clip;
    try {
        if (bytes.starts_with(asf_mark))
            fail("Molt can't play WMA, but would an Ogg Vorbis file in its place");
        if (is_midi(bytes)) {
            load_soundfont();
            const std::shared_ptr<const Soundfont> soundfont = soundfont_.value_or(nullptr);
            clip = decode_midi(bytes, soundfont);
            if (!soundfont)
                runtime_.warn_once(fmt(
                    "MIDI music is silent for want of a soundfont; put one at Fonts/Default.sf2, name one as "
                    "Soundfont under [Audio] in {}, or install one, such as Debian's timgm6mb-soundfont",
                    runtime_.launch().ini));
        } else {
            clip = decode_sound(std::move(bytes));
        }
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
    if (!clip.flaw.empty())
        runtime_.warn_once(fmt("{}: {}, and only a part of it will be heard", path, clip.flaw));
    if (!clip.tag_problem.empty()) runtime_.warn_once(fmt("{}: {}", path, clip.tag_problem));
    clip.name = path;
    return std::make_shared<const Clip>(std::move(clip));
}

void Clips::load_soundfont() {
    if (!soundfont_) soundfont_ = find_soundfont(runtime_);
}

bool Clips::file_saved(const std::string& path) {
    std::shared_ptr<const Clip> fresh;
    for (auto& [name, kept] : kept_) {
        if (kept.path != path) continue;
        if (!fresh) {
            std::optional<Paths::File> file = runtime_.part<Paths>().find(path, Paths::Use::Sound);
            if (!file) return false;
            fresh = decode(path, std::move(file->bytes));
        }
        if (kept.clip) runtime_.engine().audio().voices().replace(*kept.clip, fresh);
        kept.clip = fresh;
    }
    return fresh != nullptr;
}

} // namespace molt::rgss
