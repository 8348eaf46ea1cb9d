#include "media/midi.h"

#include "core/bytes.h"
#include "core/error.h"
#include "core/module.h"
#include "core/utf8.h"
#include "media/sound/containers.h"
#include "media/sound/midi_module.h"
#include "media/sound/score.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace molt {
namespace {

constexpr int rate = 48'000;
/// How long the last notes have to die away, where the music doesn't loop.
constexpr std::int64_t tail_frames = rate / 2;

using Synth = std::unique_ptr<MoltSynth, void (*)(MoltSynth*)>;

} // namespace

class Soundfont {
public:
    /// One of the two is empty.
    Soundfont(std::string path, std::string bytes) : path_(std::move(path)), bytes_(std::move(bytes)) {}
    Soundfont(const Soundfont&) = delete;
    Soundfont& operator=(const Soundfont&) = delete;
    ~Soundfont() = default;

    [[nodiscard]] const MoltMidiModule& module() const { return module_; }
    [[nodiscard]] Synth make_synth() const {
        Synth synth(module_.open(&source_, rate), module_.close);
        if (!synth) fail("the soundfont is damaged, or is no SF2 or SF3 file");
        return synth;
    }

private:
    const MoltMidiModule& module_ =
        load_module<MoltMidiModule>("MIDI", MOLT_MIDI_MODULE, molt_midi_entry_name);
    std::string path_, bytes_;
    MoltSoundfont source_{path_.empty() ? nullptr : path_.c_str(), bytes_.data(), bytes_.size()};
    Synth first_ = make_synth(); ///< Keeps the samples loaded for the others.
};

namespace {

class Silence final : public SoundReader {
public:
    std::size_t read(std::span<float> out) override {
        std::ranges::fill(out, 0.f);
        return out.size() / 2;
    }
    bool seek(std::int64_t) override { return true; }
};

class Performance final : public SoundReader {
public:
    Performance(std::shared_ptr<const Score> score, std::shared_ptr<const Soundfont> soundfont)
        : score_(std::move(score)), soundfont_(std::move(soundfont)), synth_(soundfont_->make_synth()) {}

    std::size_t read(std::span<float> out) override {
        const std::vector<Score::Event>& events = score_->events;
        for (std::span<float> rest = out; rest.size() >= 2;) {
            while (next_ < events.size() && events[next_].frame <= at_) send(events[next_++].message);
            std::int64_t count = std::ssize(rest) / 2;
            if (next_ < events.size()) count = std::min(count, events[next_].frame - at_);
            render(rest.first(2 * static_cast<std::size_t>(count)));
            rest = rest.subspan(2 * static_cast<std::size_t>(count));
        }
        return out.size() / 2;
    }

    bool seek(std::int64_t frame) override {
        // At the turn of a loop, what is sounding rings on into the next pass.
        const bool turning = at_ == score_->end && frame == score_->loop_start;
        if (turning)
            let_go();
        else
            soundfont_->module().reset(synth_.get());
        catch_up(frame, turning);
        return true;
    }

private:
    void send(std::string_view message) {
        soundfont_->module().send(synth_.get(), unsigned_data(message), message.size());
    }

    void render(std::span<float> out) {
        soundfont_->module().render(synth_.get(), out.data(), out.size() / 2);
        for (std::size_t i = 0; i < out.size(); i += 2, ++at_) {
            const auto left = static_cast<float>(score_->end + tail_frames - at_);
            const float fade = std::clamp(left / tail_frames, 0.f, 1.f);
            for (float& sample : out.subspan(i, 2))
                sample =
                    std::isnan(sample) ? 0 : fade * std::clamp(sample, -Clip::most_level, Clip::most_level);
        }
    }

    void let_go() {
        constexpr char reset_controllers = 121, all_notes_off = 123;
        for (int channel = 0; channel < 16; ++channel)
            for (const char controller : {reset_controllers, all_notes_off})
                send(std::string{static_cast<char>(Score::Controller | channel), controller, 0});
    }

    /// Sets the channels as the music before `frame` leaves them, and strikes the notes that it holds.
    void catch_up(std::int64_t frame, bool turning) {
        constexpr int drums = 9;
        const std::vector<Score::Event>& events = score_->events;
        std::map<std::pair<int, int>, std::string_view> held; // by channel and key
        for (next_ = 0; next_ < events.size() && events[next_].frame < frame; ++next_) {
            const Score::Event& event = events[next_];
            if (event.kind() == Score::NoteOn || event.kind() == Score::NoteOff) {
                const std::pair<int, int> note{event.byte(0) & 0x0f, event.byte(1)};
                held.erase(note);
                if (event.kind() == Score::NoteOn && note.first != drums) held[note] = event.message;
            } else if (!turning || event.kind() != Score::Exclusive) { // which may be a reset
                send(event.message);
            }
        }
        // One that ends at this very frame would be a click.
        for (std::size_t i = next_; i < events.size() && events[i].frame == frame; ++i)
            if (events[i].kind() == Score::NoteOn || events[i].kind() == Score::NoteOff)
                held.erase({events[i].byte(0) & 0x0f, events[i].byte(1)});
        for (const auto& [note, message] : held) send(message);
        at_ = frame;
    }

    std::shared_ptr<const Score> score_;
    std::shared_ptr<const Soundfont> soundfont_;
    Synth synth_;
    std::int64_t at_ = 0;
    std::size_t next_ = 0; ///< The first event that has yet to be sent.
};

/// Windows may wrap a MIDI file in a RIFF.
std::string_view unwrapped(std::string_view bytes) {
    return bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "RMID"
               ? wav_chunk(bytes, "data").body
               : bytes;
}

} // namespace

std::shared_ptr<const Soundfont> load_soundfont(std::string bytes) {
    return std::make_shared<const Soundfont>("", std::move(bytes));
}

std::shared_ptr<const Soundfont> open_soundfont(const std::filesystem::path& file) {
    return std::make_shared<const Soundfont>(to_utf8(file), "");
}

bool is_midi(std::string_view bytes) {
    return unwrapped(bytes).starts_with("MThd");
}

Clip decode_midi(std::string_view bytes, std::shared_ptr<const Soundfont> soundfont) {
    const auto score = std::make_shared<const Score>(read_score(unwrapped(bytes), rate));
    Clip clip{.rate = rate, .channels = 2, .frames = score->end + tail_frames};
    // Music whose mark is at its very end is meant to be heard once, and so loops only its silence.
    const bool empty_loop = score->loop_start == score->end;
    clip.loop_start = empty_loop ? clip.frames : score->loop_start;
    if (empty_loop) clip.frames += tail_frames;
    clip.loop_end = empty_loop ? clip.frames : score->end;
    clip.open = [score, soundfont = std::move(soundfont)]() -> std::unique_ptr<SoundReader> {
        if (!soundfont) return std::make_unique<Silence>();
        return std::make_unique<Performance>(score, soundfont);
    };
    return clip;
}

} // namespace molt
