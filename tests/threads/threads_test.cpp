// Keeps each of the engine's threads busy against the game's, for ThreadSanitizer to watch. Whatever a test
// shares between its own threads is a relaxed atomic, since a stronger one would hide the engine's races.

#include "audio/speaker.h"
#include "audio/voices.h"
#include "draw/image_loader.h"
#include "files/files.h"
#include "files/scratch.h"
#include "files/watcher.h"
#include "gpu/hang_guard.h"
#include "lua/watchdog.h"
#include "media/image.h"

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <future>
#include <ranges>
#include <set>
#include <thread>

using namespace molt;

namespace {

constexpr auto relaxed = std::memory_order_relaxed;
constexpr double step = 1.0 / 60;

/// Runs two games at once, which must share nothing.
template <class Game>
auto two_at_once(Game game) {
    auto other = std::async(std::launch::async, game, 2);
    return std::array{game(1), other.get()};
}

/// Its width tells which version it is. Every third file is an SVG, which a module decodes.
std::string picture(int file, int version) {
    if (file % 3 != 0) return encode_png(Pixels({version, 16}, white));
    return fmt(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="16"><circle r="9"/></svg>)",
               version);
}

/// Loads images in the background while an editor saves them. Returns the widths that it ends with.
std::set<float> load_while_edited(unsigned seed) {
    constexpr int count = 6, versions = 24;
    const Scratch folder;
    const auto name = [](int file) { return fmt("{}.image", file); };
    for (int file = 0; file < count; ++file) folder.write(name(file), picture(file, 1));
    Files files;
    files.mount(folder / "");
    files.watch({.max_folders = seed % 2}); // one game is notified, and the other polls
    Images images(files);
    Jobs jobs(3);
    ImageLoader loader(files, images, jobs);

    const std::jthread editor([&] {
        for (int version = 2; version <= versions; ++version) {
            for (int file = 0; file < count; ++file) {
                folder.write("saving", version % 5 == 0 ? "damaged" : picture(file, version));
                folder.rename("saving", name(file));
            }
            std::this_thread::sleep_for(Watcher::quiet_time * 2);
        }
    });

    std::mt19937 random(seed);
    std::map<std::string, float> widths;
    const auto landed = [&](const std::string& path, Handle<Image> image, const std::string&) {
        widths[path] = image ? images.find(image)->area.width : 0;
        images.drop(image);
    };
    const auto finished = [&] {
        return std::ranges::count(widths | std::views::values, float{versions}) == count;
    };
    for (const Stopwatch waited; !finished() && waited.seconds() < 60;) {
        for (const std::string& path : files.changes()) loader.start(path);
        const std::string path = name(static_cast<int>(random() % count));
        if (random() % 4 == 0)
            loader.cancel(path);
        else
            loader.start(path);
        loader.land([&](const std::string&, bool ready) { return ready || random() % 8 == 0; }, landed);
    }
    const auto last = widths | std::views::values;
    return {last.begin(), last.end()};
}

/// Of 16-bit mono at a steady half of full scale.
std::shared_ptr<const Clip> sound(std::uint32_t frames) {
    std::string wav;
    const auto put = [&](std::uint32_t value, int bytes) {
        for (int i = 0; i < bytes; ++i) wav += static_cast<char>(value >> 8 * i);
    };
    wav += "RIFF";
    put(36 + 2 * frames, 4);
    wav += "WAVEfmt ";
    for (const std::uint32_t field : {16U, 0x10001U, 48'000U, 96'000U, 0x100002U}) put(field, 4);
    wav += "data";
    put(2 * frames, 4);
    wav.append(std::size_t{2} * frames, '\x40');
    return std::make_shared<Clip>(decode_sound(std::move(wav)));
}

/// Does all that a game can to its voices, one thing in each step.
class Conductor {
public:
    explicit Conductor(unsigned seed) : random_(seed) {}

    [[nodiscard]] bool streams() const { return music_->streamed(); }

    std::span<const audio::Cue> next_step() {
        voices_.advance(step);
        audio::Voice& voice = voices_.find_or_stand_in(last_);
        switch (random_() % 16) {
        case 0: last_ = voices_.play({.clip = music_, .bus = voices_.master(), .loop = true}, 11); break;
        case 1: last_ = voices_.play({.clip = sound(2000), .bus = voices_.master()}, 0); break;
        case 2: voices_.stop(last_, 0); break;
        case 3: voice.pitch = 0.5 * static_cast<double>(1 + random_() % 8); break;
        case 4: voice.loop = !voice.loop; break;
        case 5: voices_.seek(last_, static_cast<double>(random_() % 12)); break;
        default: break;
        }
        if (voices_.count() > 3) voices_.stop(voices_.master(), 0);
        return voices_.cues(step);
    }

private:
    std::mt19937 random_;
    std::shared_ptr<const Clip> music_ = sound(12 * 48'000);
    audio::Voices voices_;
    Handle<audio::Voice> last_;
};

/// Returns the loudest sample that its device got.
float mix_on_a_device(unsigned seed) {
    Conductor conductor(seed);
    audio::Mixer mixer(audio::Mixer::Decoding::Ahead, Log());
    std::atomic<int> renders = 0;
    float loudest = 0;
    std::jthread device([&](const std::stop_token& stop) {
        std::array<float, 256> out{};
        for (; !stop.stop_requested(); renders.fetch_add(1, relaxed)) {
            mixer.render(out, 44'100);
            loudest = std::max(loudest, std::ranges::max(out));
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
    });
    for (int i = 0; i < 300; ++i) {
        mixer.follow(conductor.next_step());
        if (i % 100 == 99) mixer.silence();
        for (const int seen = renders.load(relaxed); i % 2 == 0 && renders.load(relaxed) == seen;)
            std::this_thread::yield();
    }
    device.request_stop();
    device.join();
    return loudest;
}

struct Script final : lua::Watchdog::Client {
    std::atomic<bool> interrupted = false;

    void interrupt() override { interrupted.store(true, relaxed); }
    void give_up() override { std::abort(); }
};

/// Returns whether the watchdog held the call overdue when it was interrupted.
bool overrun(unsigned /*seed*/) {
    Script script;
    lua::Watchdog watchdog(script);
    watchdog.set_limit(0.1);
    watchdog.begin_call();
    while (!script.interrupted.load(relaxed)) {
    }
    const bool overdue = watchdog.overdue();
    watchdog.end_call();
    return overdue;
}

} // namespace

TEST_CASE("images load in the background while they are saved, and end as the last save") {
    for (const std::set<float>& widths : two_at_once(load_while_edited)) CHECK(widths == std::set{24.f});
}

TEST_CASE("a device mixes and a job streams while the game changes its voices") {
    REQUIRE(Conductor(0).streams());
    for (const float loudest : two_at_once(mix_on_a_device)) CHECK(loudest > 0.3f);
}

TEST_CASE("a speaker opens, plays and closes on SDL's own thread") {
    setenv("SDL_AUDIO_DRIVER", "dummy", 1);
    std::vector<std::string> said;
    const Log log([&](Log::Level, std::string_view message) { said.emplace_back(message); });
    for (const unsigned seed : {1, 2}) {
        Conductor conductor(seed);
        audio::Speaker speaker(log);
        for (int i = 0; i < 60; ++i) {
            speaker.follow(conductor.next_step(), 1);
            std::this_thread::sleep_for(std::chrono::milliseconds(3));
        }
    }
    CHECK(said.empty());
}

TEST_CASE("each game's watchdog interrupts its own script") {
    CHECK(two_at_once(overrun) == std::array{true, true});
}

TEST_CASE("the guard of the GPU's driver notices a call that doesn't return") {
    std::atomic<bool> noticed = false;
    gpu::HangGuard guard([&] { noticed.store(true, relaxed); });
    guard.set_limit(1);
    guard.toggle();
    for (const Stopwatch waited; !noticed.load(relaxed) && waited.seconds() < 60;)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(noticed.load(relaxed));
}
