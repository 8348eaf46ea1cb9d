#pragma once

#include "core/log.h"
#include "core/stopwatch.h"

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace molt {

class Engine;

/// What F1 shows. Hidden, it only notes each frame's times and each line of the log, so that it has a past to
/// show. The game can read nothing back from it.
class Inspector {
public:
    static constexpr std::size_t frames_kept = 120, lines_kept = 10;

    /// In seconds of real time. The collector's time lies within the update's and the draw's.
    struct Frame {
        double update = 0, draw = 0, submit = 0, gpu_wait = 0, collector = 0;
        double whole = 0; ///< Since the frame before, idle time included.
    };

    struct Line {
        std::string text;
        std::optional<Log::Level> level; ///< None if the game printed it.
        std::size_t times = 1;           ///< In a row.
    };

    using Watched = std::map<std::string, std::string>;

    explicit Inspector(Engine& engine) : engine_(engine) { frames_.reserve(frames_kept); }

    void show(bool on);
    /// For F1, which a packed game has to itself.
    void toggle();

    /// Keeps the start of its first line.
    void note(std::string_view text, std::optional<Log::Level> level = std::nullopt);
    /// Call it once a frame has been shown. It takes the rest from the engine, and tells the profiler too.
    void end_frame(double update_seconds);

    /// The oldest first.
    [[nodiscard]] std::span<const Frame> frames() const { return frames_; }
    [[nodiscard]] const std::deque<Line>& lines() const { return lines_; }

    /// The game's watched values as text, by name. May be empty.
    std::function<Watched()> watched;

private:
    Engine& engine_;
    std::vector<Frame> frames_; ///< Not a deque, which would allocate as it goes round.
    std::deque<Line> lines_;
    std::optional<Stopwatch> since_frame_;
    double collector_total_ = 0;
};

} // namespace molt
