#include "session.h"

#include "core/error.h"
#include "files/disk.h"
#include "hosts/hosts.h"
#include "lua/lua_game.h"
#include "media/image.h"
#include "runtime/engine.h"

#include <catch2/catch_test_macros.hpp>

#include <thread>

using namespace molt;

namespace {

constexpr int first_edition = 100000;
constexpr int round_seconds = 2;

/// What is wrong with the save that comes before the good one.
enum class Fault { None, Garbled, AtTopLevel, InUpdate };

struct Edit {
    const char* name;
    Fault fault = Fault::None;
};

/// The scenes are arcade, toys, shading, space and words, twice over, for two edits each.
constexpr std::array<Edit, Session::rounds_in_cycle> edits{{{"tiles.png"},
                                                            {"scenes.lua", Fault::AtTopLevel},
                                                            {"main.lua"},
                                                            {"tuning.json", Fault::Garbled},
                                                            {"effect.wgsl", Fault::Garbled},
                                                            {"scenes.lua"},
                                                            {"skin.png"},
                                                            {"things.lua", Fault::AtTopLevel},
                                                            {"font.ttf"},
                                                            {"main.lua", Fault::InUpdate},
                                                            {"sprite.png", Fault::Garbled},
                                                            {"things.lua"},
                                                            {"scenes.lua", Fault::Garbled},
                                                            {"sprite.png"},
                                                            {"compute.wgsl"},
                                                            {"main.lua", Fault::AtTopLevel},
                                                            {"effect.frag", Fault::Garbled},
                                                            {"scenes.lua"},
                                                            {"hum.wav", Fault::Garbled},
                                                            {"things.lua"}}};

/// In the order of game/proof.lua's pixels, after the count of scenes. Only the log tells of the font.
constexpr std::array shown{"main.lua",    "things.lua",  "scenes.lua",  "tuning.json",
                           "hum.wav",     "sprite.png",  "tiles.png",   "skin.png",
                           "effect.wgsl", "effect.frag", "compute.wgsl"};

std::filesystem::path sources() {
    return SOAK_GAME;
}

std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size())
        text.replace(at, old.size(), fresh);
    return text;
}

/// Its length tells the edition, which must not make it grow for ever.
int samples_of(int edition) {
    return 2000 + edition % 2;
}

std::string silent_wav(int samples) {
    const auto word = [](int number) {
        return std::string{static_cast<char>(number), static_cast<char>(number >> 8),
                           static_cast<char>(number >> 16), static_cast<char>(number >> 24)};
    };
    constexpr int pcm_mono = 0x10001, one_byte_of_8_bits = 0x80001, rate = 48000;
    return "RIFF" + word(36 + samples) + "WAVEfmt " + word(16) + word(pcm_mono) + word(rate) + word(rate) +
           word(one_byte_of_8_bits) + "data" + word(samples) +
           std::string(static_cast<std::size_t>(samples), '\x80');
}

std::string content_of(const std::string& name, int edition) {
    if (name.ends_with(".png"))
        return encode_png(Pixels({8, 8}, Color::rgb(static_cast<std::uint32_t>(edition))));
    if (name.ends_with(".wav")) return silent_wav(samples_of(edition));
    if (name.ends_with(".ttf")) return read_file(SOAK_FONT) + fmt("{}", edition);
    return replaced(read_file(sources() / name), fmt("{}", first_edition), fmt("{}", edition));
}

std::string spoiled(const std::string& content, Fault fault) {
    if (fault == Fault::InUpdate) return replaced(content, "-- update", "error('on purpose')");
    if (fault == Fault::AtTopLevel) return replaced(content, "\nreturn ", "\nerror('on purpose')\nreturn ");
    return "} garbled " + content.substr(0, 30);
}

} // namespace

Session::Session(int frames) : frames_(frames) {
    for (const auto& file : std::filesystem::directory_iterator(sources()))
        editions_[file.path().filename().string()] = first_edition;
    for (const Edit& edit : edits) editions_[edit.name] = first_edition;
    for (const auto& [name, edition] : editions_) save(name, content_of(name, edition));

    engine_ = std::make_unique<Engine>(
        EngineOptions{
            .files = folder_ / "",
            .args = {fmt("{}", frames), fmt("{}", frames / round_seconds)},
            .make_game = [](Engine& owner) { return lua::make_game(owner, "main.lua", "soak"); },
            .make_host = [](HostKind, const Settings& settings) { return make_headless_host({}, settings); },
            .host = HostKind::Headless,
            .watch = true,
            .audio_out = "/dev/null", // so that the mixer runs
            .fresh_data = true},
        Log([this](Log::Level, std::string_view text) { logged_.emplace_back(text); }));
    // A file is watched from its first use, and the game has used them all by the end of a cycle.
    while (engine_->now().frame < std::int64_t{Session::rounds_in_cycle} * frames_) step();
}

Session::~Session() = default;

void Session::save(const std::string& name, const std::string& content) {
    write_file(folder_ / name, content);
    bytes_saved += std::ssize(content);
}

void Session::step() {
    const std::int64_t before = engine_->now().frame;
    if (!logged_.empty()) FAIL("in frame " << before << ", Molt said: " << logged_.front());
    if (!engine_->step()) FAIL("the game ended in frame " << before);
}

void Session::step_until_logged(const std::string& words) {
    // Saves are taken in real time, and a frame lasts far less here than the watcher's moment of quiet.
    constexpr auto quiet = std::chrono::milliseconds(11);
    for (int tries = 0; logged_.empty(); ++tries) {
        if (tries == 1000) FAIL("Molt never said: " << words);
        if (tries > 0) std::this_thread::sleep_for(quiet);
        step();
    }
    if (logged_.back().find(words) == std::string::npos)
        FAIL("Molt said: " << logged_.back() << "\nand not: " << words);
    logged_.clear();
}

void Session::play_round() {
    const Edit& edit = edits[static_cast<std::size_t>(reloads) % edits.size()];
    const std::int64_t end = engine_->now().frame + frames_;
    const std::string content = content_of(edit.name, ++editions_[edit.name]);
    for (int i = 0; i < frames_ / 5; ++i) step(); // into the scene

    if (edit.fault != Fault::None) {
        save(edit.name, spoiled(content, edit.fault));
        step_until_logged(edit.fault == Fault::InUpdate ? "on purpose" : "The last good version");
        (void)engine_->capture(); // draws the notice
        ++broken_saves;
    }
    save(edit.name, content);
    step_until_logged(fmt("reloaded {}", edit.name));
    ++reloads;
    while (engine_->now().frame < end) {
        step();
        if (engine_->now().frame == end - frames_ / 2) (void)engine_->capture(); // may draw the inspector
    }
    check_picture();
}

void Session::check_picture() {
    const Pixels picture = engine_->capture();
    const auto number_at = [&](std::size_t x) {
        const Color color = picture.at(static_cast<int>(x), 0);
        return color.r << 16 | color.g << 8 | color.b;
    };
    scene_changes = number_at(0) - rounds_in_cycle / 2;
    REQUIRE(scene_changes == (reloads + 1) / 2);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const std::string name = shown[i];
        INFO(name << " in frame " << engine_->now().frame);
        REQUIRE(number_at(i + 1) == (name.ends_with(".wav") ? samples_of(editions_[name]) : editions_[name]));
    }
}
