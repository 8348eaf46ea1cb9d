#include "core/bytes.h"
#include "core/error.h"
#include "core/memory.h"
#include "media/modules.h"
#include "media/sound.h"
#include "media/sound/containers.h"
#include "media/sound/loop_tags.h"
#include "media/sound/mp3_frames.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace molt {
namespace {

/// A longer sound is streamed. This is 11 seconds at 48 kHz, and 4 MiB in stereo.
constexpr std::int64_t most_frames_held = 1 << 19;
constexpr int most_hours = 6;
constexpr std::size_t block_frames = 4096;

/// libsndfile knows two dozen more formats, which games don't use and Molt doesn't test.
bool is_known_format(std::string_view file) {
    const auto starts = [&](std::string_view mark) { return file.starts_with(mark); };
    return is_mp3(file) ||
           std::ranges::any_of(std::array{"RIFF", "RIFX", "RF64", "OggS", "fLaC", "ID3"}, starts);
}

/// A letter for each channel: front Left, Right and Centre, surround left, right and centre, and _ for bass.
/// Empty if their places aren't known.
std::string speaker_places(const MoltSoundInfo& info, std::string_view file) {
    const auto count = static_cast<std::size_t>(info.channels);
    if (const std::string_view format = wav_chunk(file, "fmt ").body;
        format.starts_with("\xfe\xff") &&
        format.size() >= 24) { // the extensible kind, with a bit for each place
        std::string places;
        for (std::uint32_t mask = little_endian(format.substr(20, 4));
             const char place : std::string_view("LRC_lrLRclrcLCRlcr")) {
            if (mask & 1) places += place;
            mask >>= 1;
        }
        if (places.size() == count) return places;
    }
    // From three channels up.
    constexpr std::array<std::string_view, 6> wav{"LRC", "LRlr", "LRClr", "LRC_lr", "LRC_clr", "LRC_lrlr"},
        ogg{"LCR", "LRlr", "LCRlr", "LCRlr_", "LCRlrc_", "LCRlrlr_"};
    const bool is_ogg = info.codec == MoltSoundInfo::Vorbis || info.codec == MoltSoundInfo::Opus;
    return std::string(count - 3 < wav.size() ? (is_ogg ? ogg : wav)[count - 3] : "");
}

/// Each channel's share of the left and right. Empty for one or two channels, which stay as they are.
std::vector<std::array<float, 2>> downmix(const MoltSoundInfo& info, std::string_view file) {
    if (info.channels <= 2) return {};
    const std::string places = speaker_places(info, file);
    if (places.empty()) {
        const float share = 1 / static_cast<float>(info.channels);
        return {static_cast<std::size_t>(info.channels), {share, share}};
    }
    constexpr float half_power = 0.70710678f;
    std::vector<std::array<float, 2>> shares;
    for (const char place : places) {
        const float both = place == 'C' ? half_power : place == 'c' ? 0.5f : 0;
        shares.push_back({place == 'L'   ? 1
                          : place == 'l' ? half_power
                                         : both,
                          place == 'R'   ? 1
                          : place == 'r' ? half_power
                                         : both});
    }
    return shares;
}

/// The frames in the last page that has any: its count from the start, less that of the page before.
std::int64_t last_ogg_page(std::string_view file) {
    std::optional<std::uint32_t> last;
    for (std::size_t at = file.size();
         at > 0 && (at = file.rfind("OggS", at - 1)) != std::string_view::npos;) {
        if (file.size() - at < 10) continue;
        const std::uint32_t count = little_endian(file.substr(at + 6, 4));
        if (count == UINT32_MAX || count == last) continue;
        if (last) return *last - count;
        last = count;
    }
    return last.value_or(0);
}

class FileReader final : public SoundReader {
public:
    explicit FileReader(std::shared_ptr<const std::string> bytes)
        : bytes_(std::move(bytes)),
          sound_(module_.open(bytes_->data(), bytes_->size(), &info_), module_.close) {
        if (!sound_) // of a bad MP3, libsndfile says that the file doesn't exist
            fail("the sound is damaged, or of a kind that can't be read: {}",
                 is_mp3(*bytes_) ? "it starts as an MP3 does, but has no frames of one" : +info_.error);
        shares_ = downmix(info_, *bytes_);
        wide_.resize(shares_.size() * wide_frames);
    }

    [[nodiscard]] const MoltSoundInfo& info() const { return info_; }
    [[nodiscard]] std::size_t channels() const { return info_.channels == 1 ? 1 : 2; }

    std::size_t read(std::span<float> out) override {
        const std::size_t wanted = out.size() / channels();
        const std::size_t count =
            shares_.empty() ? module_.read(sound_.get(), out.data(), wanted) : read_wide(out.data(), wanted);
        for (float& sample : out.first(count * channels()))
            sample = std::isnan(sample) ? 0 : std::clamp(sample, -Clip::most_level, Clip::most_level);
        return count;
    }

    bool seek(std::int64_t frame) override {
        std::int64_t at = info_.seekable ? safe_landing(frame) : 0;
        if (!info_.seekable) {
            if (!open_again()) return false;
        } else if (!module_.seek(sound_.get(), at)) {
            open_again(); // after one failure, a FLAC decoder refuses every seek
            return false;
        }
        std::array<float, 1024> skipped;
        while (at < frame) {
            const std::size_t samples = static_cast<std::size_t>(frame - at) * channels();
            const std::size_t count = read(std::span(skipped).first(std::min(samples, skipped.size())));
            if (count == 0) return false;
            at += static_cast<std::int64_t>(count);
        }
        return true;
    }

private:
    static constexpr std::size_t wide_frames = 256;

    bool open_again() {
        MoltSoundInfo same{};
        MoltSound* fresh = module_.open(bytes_->data(), bytes_->size(), &same);
        if (fresh) sound_.reset(fresh);
        return fresh != nullptr;
    }

    /// Where to decode on from, to have the right samples at `frame`. libsndfile's seek lands in the wrong
    /// place within a Vorbis file's last page, and leaves an MP3 without the bits that earlier frames hold
    /// for later.
    [[nodiscard]] std::int64_t safe_landing(std::int64_t frame) const {
        constexpr std::int64_t run_up = 4096, mp3_run_up = 16384;
        if (info_.codec == MoltSoundInfo::Other) return frame;
        if (info_.codec == MoltSoundInfo::Vorbis)
            frame = std::min(frame, info_.frames - last_ogg_page(*bytes_));
        return std::max<std::int64_t>(frame - (info_.codec == MoltSoundInfo::Mp3 ? mp3_run_up : run_up), 0);
    }

    std::size_t read_wide(float* out, std::size_t wanted) {
        std::size_t done = 0;
        while (done < wanted) {
            const std::size_t count =
                module_.read(sound_.get(), wide_.data(), std::min(wanted - done, wide_frames));
            if (count == 0) break;
            const float* in = wide_.data();
            for (std::size_t frame = 0; frame < count; ++frame, out += 2) {
                out[0] = out[1] = 0;
                for (const auto [left, right] : shares_) {
                    out[0] += left * *in;
                    out[1] += right * *in++;
                }
            }
            done += count;
        }
        return done;
    }

    const MoltSoundModule& module_ = sound_module();
    std::shared_ptr<const std::string> bytes_;
    MoltSoundInfo info_{};
    std::unique_ptr<MoltSound, void (*)(MoltSound*)> sound_;
    std::vector<std::array<float, 2>> shares_;
    std::vector<float> wide_;
};

bool has_frame(FileReader& reader, std::int64_t frame) {
    std::array<float, 2> samples{};
    return reader.seek(frame) && reader.read(std::span(samples).first(reader.channels())) == 1;
}

/// Decodes to the end, or until past `most` frames, to count them. A short sound keeps its samples.
void read_through(FileReader reader, Clip& clip, std::int64_t most, std::size_t file_size) {
    // Hours of silence fit in a few kilobytes, and take minutes to decode. No other sound packs so well.
    constexpr std::int64_t samples_anyway = 1 << 26, samples_a_byte = 256;
    const std::int64_t most_samples =
        std::max(samples_anyway, samples_a_byte * static_cast<std::int64_t>(file_size));
    std::vector<float> block(block_frames * reader.channels());
    while (clip.frames <= most) {
        const std::size_t count = reader.read(block);
        if (count == 0) break;
        clip.frames += static_cast<std::int64_t>(count);
        if (clip.frames * reader.info().channels > most_samples)
            fail("it doesn't state its true length, and unpacks to over {} samples a byte; encode it again",
                 samples_a_byte);
        if (clip.frames <= most_frames_held)
            clip.samples.insert(clip.samples.end(), block.data(), block.data() + count * reader.channels());
    }
    if (clip.frames > most_frames_held) clip.samples.clear();
    check_memory(clip.samples.size() * sizeof(float));
    clip.samples.shrink_to_fit();
}

/// Tags that make no sense are no error, as they are none to a music player.
void set_loop(Clip& clip, const MoltSoundInfo& info, const LoopTags& tags) {
    std::int64_t start = info.loop_start, end = info.loop_end;
    if (tags.start || tags.length || tags.end) {
        start = tags.start.value_or(0);
        end = tags.length > 0 ? start + tags.length.value_or(0) : tags.end.value_or(0);
    }
    if (info.codec == MoltSoundInfo::Opus) { // it counts at 48 kHz, whatever it is decoded at
        start = start * clip.rate / 48'000;
        end = end * clip.rate / 48'000;
    }
    if (end == 0 || end > clip.frames) end = clip.frames;
    if (tags.unreadable) clip.tag_problem = "a loop tag is ignored, as it is no whole number of samples";
    if (start >= end)
        clip.tag_problem =
            fmt("its loop would start at sample {} and end at {}, so all of it loops", start, end);
    clip.loop_start = start < end ? start : 0;
    clip.loop_end = start < end ? end : clip.frames;
}

} // namespace

Clip decode_sound(std::string bytes) {
    if (bytes.empty()) fail("the file is empty");
    if (!is_known_format(bytes)) fail("not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file");
    const LoopTags tags = read_loop_tags(bytes);
    std::string_view flaw = container_flaw(bytes);
    if (std::optional<Mp3Frames> frames = is_mp3(bytes) ? counted_mp3_frames(bytes) : std::nullopt) {
        bytes = std::move(frames->bytes);
        flaw = frames->flaw;
    }
    const auto file = std::make_shared<const std::string>(std::move(bytes));
    FileReader reader(file);
    const MoltSoundInfo& info = reader.info();
    if (info.rate < 1 || info.rate > Clip::most_rate)
        fail("its sample rate is {} Hz, and must be from 1 to {}", info.rate, Clip::most_rate);

    Clip clip{.rate = info.rate, .channels = static_cast<int>(reader.channels())};
    const std::int64_t most = std::int64_t{most_hours} * 3600 * info.rate;
    const bool estimated = info.frames < 0 || info.codec == MoltSoundInfo::Mp3;
    if (info.frames > most || (info.frames > most_frames_held && has_frame(reader, info.frames - 1)))
        clip.frames = info.frames;
    else
        read_through(FileReader(file), clip, most, file->size());

    if (clip.frames > most) fail("it is over {} hours long, which is the limit", most_hours);
    if (clip.frames < info.frames && !estimated)
        fail("the sound is damaged or cut short: only {:.2f} of its {:.2f} seconds can be read",
             clip.seconds(), static_cast<double>(info.frames) / info.rate);
    if (clip.frames == 0) fail("the file holds no samples");
    if (clip.streamed()) clip.open = [file] { return std::make_unique<FileReader>(file); };
    if (!flaw.empty()) clip.flaw = fmt("the sound is {}", flaw);
    set_loop(clip, info, tags);
    return clip;
}

void check_sound_module() {
    sound_module();
}

} // namespace molt
