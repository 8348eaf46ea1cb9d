#pragma once

#include "core/stopwatch.h"
#include "runtime/host.h"
#include "runtime/journal/entry.h"

#include <deque>

namespace molt {

class Engine;

/// Pauses, slows, rewinds and loops a watched game. To go back, it starts the game again, and simulates it
/// unseen from the journal, on its files as they were at each frame.
class TimeTravel {
public:
    static constexpr double rewind_seconds = 5;

    /// Why the game's files or code changed between two updates.
    enum class Cause : std::uint8_t {
        Taken,      ///< Files were saved together, and applied.
        Refused,    ///< They were saved, and at least one file stays as it was.
        StaleTasks, ///< Those were restarted.
        Read,       ///< The game found a change by itself, such as a file that has gone.
    };

    explicit TimeTravel(Engine& engine) : engine_(engine) {}

    /// Whether it is of one of the keys that travel, which therefore change nothing in the game.
    [[nodiscard]] static bool keeps_from_game(const InputEvent& event);
    void obey(Command command);
    void note(Cause cause, std::vector<std::string> paths = {});
    /// Call it after each update that is seen.
    void note_files_read();
    /// The past has just drawn other random numbers than it did the first time.
    void note_divergence();
    /// For a game that is starting with no past.
    void forget();

    [[nodiscard]] bool catching_up() const { return goal_.has_value(); }
    [[nodiscard]] bool looping() const { return loop_end_.has_value(); }
    [[nodiscard]] bool frozen() const { return frozen_; }
    [[nodiscard]] double speed() const;

    /// Call it once a frame. It starts a loop's next pass when that is due, and catches up for a moment.
    /// Returns whether the game has just arrived.
    bool travel();
    /// How many updates to run, of those that real time calls for.
    [[nodiscard]] int allow(int steps);

private:
    struct Edit {
        std::int64_t frame = 0; ///< The update before it.
        Cause cause = Cause::Taken;
        std::vector<std::string> paths;
        int version = 0; ///< Of the `FileHistory`, afterwards.
    };

    void rewind();
    void mark();
    void end_loop();
    /// `then` is played from there on. False, with a notice, if the journal doesn't reach back.
    bool go_back(std::int64_t frame, std::span<const Entry> then, std::int64_t until);
    /// Moves the edits from that frame on to it, as few as will do.
    void bring_edits_back(std::int64_t frame);
    void repeat_edits();
    void arrive();
    void show_status() const;

    Engine& engine_;
    std::vector<Edit> edits_;
    std::size_t repeated_ = 0; ///< How many of them, while catching up.
    std::optional<std::int64_t> goal_, diverged_at_, loop_start_, loop_end_;
    std::vector<Entry> loop_;
    Stopwatch under_way_;
    bool frozen_ = false, pass_due_ = false;
    int steps_asked_ = 0, slowness_ = 0;
};

} // namespace molt
