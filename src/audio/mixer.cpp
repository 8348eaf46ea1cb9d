#include "audio/mixer.h"

#include "audio/track.h"
#include "core/error.h"

#include <utility>

namespace molt::audio {
namespace {

/// With those that are fading out.
constexpr std::size_t most_takes = 512;
/// In seconds. A device that has asked for nothing in this long has stalled.
constexpr double patience = 1;
/// In seconds: what a stream starts with, while its job gets going.
constexpr double head_start = 0.2;

/// False if another track must take over. A device runs a little ahead of the game or behind it, or far ahead
/// after a stall, so the loop's end can lie between them, and the track would play one pass too many or few.
bool loop_as_cued(Track& track, const Cue& cue, double due) {
    if (track.feed.loops() == cue.loop) return !(cue.loop && track.done);
    const Clip& clip = *cue.clip;
    const bool in_time = track.feed.set_loop(cue.loop);
    const auto at = cue.frame + static_cast<std::int64_t>(track.played - due);
    const bool behind_turn = at < clip.loop_start && cue.frame >= clip.loop_start;
    const bool at_turn =
        std::max(at, cue.frame) + 2 * std::int64_t{Resampler::reach} >= clip.end_from(cue.frame, true);
    return in_time && !behind_turn && !at_turn;
}

} // namespace

Mixer::Mixer(Decoding decoding, Log log) : decoding_(decoding), log_(std::move(log)) {}
Mixer::~Mixer() = default;

void Mixer::follow(std::span<const Cue> cues, double speed) {
    if (!(waiting_ & unseen))
        unheard_ = 0;
    else if (!cues.empty())
        unheard_ += std::min(cues.front().playing.seconds / speed, patience / 4);
    // Or all that it had missed would sound at once when it came back.
    if (unheard_ > patience) {
        silence();
        return;
    }

    for (const Cue& cue : cues) follow(cue, speed);
    for (Take& take : takes_) {
        if (!std::exchange(take.cued, false) && std::exchange(take.id, 0) != 0) {
            take.order.stop = !take.last;
            take.order.playing.from = take.order.playing.to;
        }
        const Feed& feed = take.order.track->feed;
        if (feed.damaged()) report(feed.clip(), "a part of it is damaged, and is played as silence");
        if (decoding_ == Decoding::Ahead) decode_ahead(take);
    }
    publish();
}

void Mixer::follow(const Cue& cue, double speed) {
    Playing playing = cue.playing;
    playing.pitch *= speed;
    playing.seconds /= speed;

    auto take = std::ranges::find(takes_, cue.take, &Take::id);
    if (take != takes_.end() && !loop_as_cued(*take->order.track, cue, take->due)) {
        take->id = 0;
        take->order.stop = true;
        take = takes_.end();
    }
    if (take == takes_.end()) {
        if (takes_.size() >= most_takes) return;
        try {
            auto track = std::make_shared<Track>(cue);
            track->feed.fill(track->appetite(playing.pitch, head_start));
            take = takes_.insert(takes_.end(), {cue.take, {std::move(track)}});
        } catch (const Error& error) {
            report(*cue.clip, error.what());
            return;
        }
    }
    take->order.playing = playing;
    take->due += cue.clip->rate * playing.pitch * playing.seconds;
    take->cued = true;
    take->last = cue.last;
}

void Mixer::decode_ahead(Take& take) {
    if (take.decoding && !jobs_.ready(take.decoding)) return;
    if (take.decoding) jobs_.finish(std::exchange(take.decoding, nullptr));
    if (take.order.stop || take.order.track->feed.has(Feed::ring_frames * 7 / 8)) return;
    take.decoding = jobs_.add([track = take.order.track] { track->feed.fill(Feed::ring_frames); });
}

void Mixer::report(const Clip& clip, std::string_view problem) {
    if (reported_.insert(clip.name).second) log_.warn(fmt("{}: {}", clip.name, problem));
}

void Mixer::silence() {
    for (Take& take : takes_) {
        take.id = 0;
        take.order.stop = true;
    }
    publish();
}

bool Mixer::idle() const {
    return std::ranges::all_of(takes_, [](const Take& take) { return take.order.track->done.load(); });
}

void Mixer::publish() {
    // One that is done but still cued stays, or a device that is a little ahead would play its end twice.
    std::erase_if(takes_, [](const Take& take) { return take.id == 0 && take.order.track->done; });
    std::vector<Order>& list = lists_[writing_];
    list.clear();
    for (const Take& take : takes_) list.push_back(take.order);
    writing_ = waiting_.exchange(writing_ | unseen) & ~unseen;
}

void Mixer::render(std::span<float> out, int rate) {
    if (waiting_ & unseen) {
        playing_ = waiting_.exchange(playing_) & ~unseen;
        for (const Order& order : lists_[playing_]) order.track->steer(order.playing, order.stop);
    }
    std::ranges::fill(out, 0.f);
    for (const Order& order : lists_[playing_]) order.track->mix_into(out, rate);
    limiter_.apply(out, rate);
}

void Mixer::render_in_step(std::span<float> out, int rate) {
    constexpr std::size_t piece = 256;
    for (std::size_t at = 0; at < out.size(); at += 2 * piece) {
        for (const Take& take : takes_) {
            Track& track = *take.order.track;
            track.feed.fill(2 * track.appetite(take.order.playing.pitch, static_cast<double>(piece) / rate));
        }
        render(out.subspan(at, std::min(2 * piece, out.size() - at)), rate);
    }
}

} // namespace molt::audio
