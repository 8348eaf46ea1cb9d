#pragma once

#include "audio/cue.h"
#include "audio/limiter.h"
#include "core/jobs.h"
#include "core/log.h"

#include <atomic>
#include <set>

namespace molt::audio {

class Track;

/// Turns cues into samples. `render` may be called on an audio thread: it takes no lock, and neither
/// allocates nor frees. All else is for the game's thread.
///
/// Each `follow` writes a whole list of orders and swaps it for one of three. So the audio thread sees all of
/// a step's changes or none, no queue can overflow, and a track is freed only where its list is written over.
class Mixer {
public:
    /// Who decodes streams: a background job that `follow` starts, or `render_in_step`.
    enum class Decoding { Ahead, InStep };

    Mixer(Decoding decoding, Log log);
    ~Mixer();

    /// Plays these from now on, at `speed` times their pace, and fades out the takes that they leave out.
    void follow(std::span<const Cue> cues, double speed = 1);
    /// Fades everything out. Cues that come later start afresh, each from its own frame.
    void silence();
    /// Whether all that it was given has ended.
    [[nodiscard]] bool idle() const;

    /// Fills `out` with interleaved stereo within full scale.
    void render(std::span<float> out, int rate);
    /// The same with no audio thread. It decodes what it needs, so timing never shows in the result.
    void render_in_step(std::span<float> out, int rate);

private:
    struct Order {
        std::shared_ptr<Track> track;
        Playing playing;
        bool stop = false;
    };
    struct Take {
        std::uint64_t id = 0; ///< 0 once its cues have stopped.
        Order order;
        Jobs::Ticket decoding;
        double due = 0; ///< The clip's frames that its cues have covered so far.
        bool cued = false, last = false;
    };
    static constexpr unsigned unseen = 4; ///< A flag beside the index in `waiting_`.

    void follow(const Cue& cue, double speed);
    void decode_ahead(Take& take);
    void report(const Clip& clip, std::string_view problem);
    void publish();

    Decoding decoding_;
    Log log_;
    std::set<std::string> reported_;
    std::vector<Take> takes_;
    double unheard_ = 0; ///< The seconds of cues since `render` last took any.

    std::array<std::vector<Order>, 3> lists_;
    unsigned writing_ = 0, playing_ = 1;
    std::atomic<unsigned> waiting_ = 2;
    Limiter limiter_;
    Jobs jobs_{1}; ///< Its own, so that music never waits behind a level's images.
};

} // namespace molt::audio
