#include "audio/mixer.h"
#include "audio/voices.h"
#include "heavy_calls.h"

#include <catch2/catch_test_macros.hpp>
#include <mutex>
#include <random>
#include <thread>

using namespace molt;
using namespace molt::audio;

namespace {

constexpr int rate = 48'000;
constexpr double step = 1.0 / 60;

/// A steady level, which waits for `gate` before it decodes.
class SteadyReader final : public SoundReader {
public:
    SteadyReader(std::size_t channels, const std::atomic<bool>* gate) : channels_(channels), gate_(gate) {}

    std::size_t read(std::span<float> out) override {
        if (gate_ && std::this_thread::get_id() != game_thread_) gate_->wait(false);
        std::ranges::fill(out, 0.5f);
        return out.size() / channels_;
    }
    bool seek(std::int64_t) override { return true; }

private:
    std::size_t channels_;
    const std::atomic<bool>* gate_;
    std::thread::id game_thread_ = std::this_thread::get_id();
};

std::shared_ptr<const Clip> held(std::int64_t frames, int clip_rate = rate) {
    return std::make_shared<Clip>("held", clip_rate, 1, frames, 0, frames,
                                  std::vector(static_cast<std::size_t>(frames), 0.5f));
}

std::shared_ptr<const Clip> streamed(const std::atomic<bool>* gate = nullptr) {
    constexpr std::int64_t frames = std::int64_t{60} * rate;
    return std::make_shared<Clip>("streamed", rate, 2, frames, 0, frames, std::vector<float>(),
                                  [gate] { return std::make_unique<SteadyReader>(2, gate); });
}

/// A game and a device, which a test moves on separately.
struct Rig {
    Voices voices;
    Mixer mixer{Mixer::Decoding::Ahead, Log()};
    std::vector<float> left;

    Handle<Voice> play(std::shared_ptr<const Clip> clip, bool loop = false) {
        return voices.play({.clip = std::move(clip), .bus = voices.master(), .loop = loop}, 0);
    }
    void update(int steps = 1) {
        for (int i = 0; i < steps; ++i) {
            mixer.follow(voices.cues(step));
            voices.advance(step);
        }
    }
    void hear(std::size_t frames) {
        std::vector<float> out(2 * frames);
        mixer.render(out, rate);
        for (std::size_t i = 0; i < frames; ++i) left.push_back(out[2 * i]);
    }
    [[nodiscard]] float steepest() const {
        float most = 0;
        for (std::size_t i = 1; i < left.size(); ++i) most = std::max(most, std::abs(left[i] - left[i - 1]));
        return most;
    }
};

} // namespace

TEST_CASE("heavy calls are noticed") {
    std::unique_ptr<Clip> kept;
    std::mutex mutex;
    CHECK(heavy_calls([&] { kept = std::make_unique<Clip>(); }) > 0);
    CHECK(heavy_calls([&] { kept.reset(); }) > 0);
    CHECK(heavy_calls([&] { const std::scoped_lock lock(mutex); }) > 0);
}

TEST_CASE("the audio thread never allocates, frees or locks, whatever the game does meanwhile") {
    Rig rig;
    std::atomic<int> renders = 0;
    int heavy = 0;
    float loudest = 0;
    std::jthread device([&](const std::stop_token& stop) {
        std::array<float, 256> out{};
        for (; !stop.stop_requested(); ++renders) {
            heavy += heavy_calls([&] { rig.mixer.render(out, 44'100); });
            loudest = std::max(loudest, std::ranges::max(out));
            std::this_thread::yield();
        }
    });
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    Handle<Voice> last;
    for (int i = 0; i < 400; ++i) {
        Voice& voice = rig.voices.find_or_stand_in(last);
        switch (random() % 8) {
        case 0: last = rig.play(streamed(), true); break;
        case 1: rig.voices.stop(last, 0); break;
        case 2: voice.pitch = 0.25 * static_cast<double>(1 + random() % 16); break;
        case 3: voice.loop = !voice.loop; break;
        case 4: rig.voices.seek(last, 0.01); break;
        default: last = rig.play(held(2000, 22'050)); // nothing else holds the clip
        }
        if (i % 100 == 99) rig.voices.stop(rig.voices.master(), 0);
        rig.update();
        for (const int seen = renders; i % 2 == 0 && renders == seen;) std::this_thread::yield();
    }
    device.request_stop();
    device.join();
    CHECK(heavy == 0);
    CHECK(loudest > 0.5f);
    CHECK(loudest <= 1);
}

TEST_CASE("a sound is heard whole and once, whether the device is behind the game or ahead of it") {
    for (const bool ahead : {false, true}) {
        Rig rig;
        rig.play(held(2000));
        rig.update(ahead ? 1 : 5);
        for (int i = 0; i < 5; ++i) {
            rig.hear(2400);
            rig.update();
        }
        CHECK(std::ranges::count(rig.left, 0.5f) == 2000);
        CHECK(rig.mixer.idle());
    }
}

TEST_CASE("a loop that is turned off ends when the game says, even with its end between game and device") {
    constexpr int steps_a_pass = 12, step_frames = 800;
    for (const int lead : {-3, 3}) { // the device's, in steps
        for (int steps = 4; steps < 2 * steps_a_pass; ++steps) {
            CAPTURE(lead, steps);
            Rig rig;
            const Handle<Voice> voice = rig.play(held(std::int64_t{steps_a_pass} * step_frames), true);
            rig.update(steps);
            rig.hear(static_cast<std::size_t>(steps + lead) * step_frames);
            rig.voices.find(voice)->loop = false;
            rig.left.clear();
            for (int i = 0; i < 3 * steps_a_pass; ++i) {
                rig.update();
                rig.hear(step_frames);
            }
            const auto heard = std::ranges::count_if(rig.left, [](float sample) { return sample > 0; });
            CHECK(std::abs(heard / step_frames - (steps_a_pass - steps % steps_a_pass)) <= 3);
            CHECK(std::ranges::max(rig.left) < 0.501f);
        }
    }
}

TEST_CASE("what a stalled device missed is dropped, and what still plays comes back") {
    Rig rig;
    rig.play(held(100), true);
    for (int i = 0; i < 300; ++i) {
        if (i < 200) rig.play(held(800));
        rig.update();
    }
    for (int i = 0; i < 3; ++i) {
        rig.hear(800);
        rig.update();
    }
    CHECK(std::ranges::max(rig.left) == 0.5f);
    CHECK(rig.left.back() == 0.5f);
}

TEST_CASE("a stream whose decoder falls behind fades out and in again") {
    std::atomic<bool> gate = false;
    Rig rig;
    rig.play(streamed(&gate));
    rig.update();
    rig.hear(rate);
    CHECK(rig.left.front() == 0.5f);
    CHECK(rig.left.back() == 0);
    gate = true;
    gate.notify_all();
    while (rig.left.back() < 0.5f) {
        std::this_thread::yield();
        rig.hear(1);
    }
    CHECK(rig.steepest() < 0.002f);
}

TEST_CASE("a clip is let go once its voice has ended") {
    Rig rig;
    std::shared_ptr<const Clip> clip = held(100);
    const std::weak_ptr<const Clip> watched = clip;
    rig.play(std::move(clip));
    for (int i = 0; i < 5; ++i) {
        rig.update();
        rig.hear(800);
    }
    CHECK(watched.expired());
}
