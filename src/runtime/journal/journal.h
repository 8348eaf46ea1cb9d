#pragma once

#include "core/function_ref.h"
#include "core/log.h"
#include "runtime/journal/replay.h"

#include <deque>
#include <filesystem>
#include <map>
#include <memory>

namespace molt {

class Recording;

/// All that comes from outside a game passes through here. The journal notes it, for a recording and for
/// going back in time; and while it has a *script* of such notes to play, it answers from that instead.
class Journal {
public:
    /// In bytes. Beyond it the past is forgotten.
    static constexpr std::size_t longest_past = std::size_t{256} << 20;

    /// `record` may be empty. Throws if it can't be written.
    Journal(const std::filesystem::path& record, const Log& log);
    ~Journal();

    /// Starts a run, at frame 0. `entries` are its script, which is played at least up to the frame `until`.
    void start(const std::string& header, std::span<const Entry> entries, std::int64_t until, bool keep_past);
    /// Drops what the script has after that frame.
    void cut_script(std::int64_t frame);
    /// Leaves the recording as it is while the past is simulated again, so that an end in the midst of that
    /// loses none of it. On release it becomes what has been noted since `start`.
    void hold_recording() { held_ = true; }
    void release_recording();

    /// What has been noted in this run and what is still to be played; none if the past isn't kept.
    [[nodiscard]] std::optional<std::vector<Entry>> entries() const;
    /// What has been noted in this run, as the text of a replay.
    [[nodiscard]] const std::string& past() const { return past_; }
    [[nodiscard]] bool noting() const { return recording_ || keeps_past_; }
    [[nodiscard]] bool recording() const { return recording_ != nullptr; }
    void note(Entry::What what);
    void comment(std::string_view text);

    /// Whether the script covers the update of that frame.
    [[nodiscard]] bool scripted(std::int64_t frame) const { return frame <= script_end_; }
    [[nodiscard]] bool scripted() const { return scripted(frame_); }
    /// Whether it has an `End`, and so lets go of the keys when it runs out.
    [[nodiscard]] bool script_has_end() const { return has_end_; }
    /// Moves on to that frame, and gives `input` its step.
    void begin_step(std::int64_t frame, Input& input);

    // Each of these is given what is so now, and returns what the game is to be told.

    [[nodiscard]] Entry::Bytes read(Reading reading, std::string_view key, FunctionRef<Entry::Bytes()> now);
    [[nodiscard]] Entry::Window window(const Entry::Window& now);
    /// Whether an image's load ends in this step.
    [[nodiscard]] bool arrives(const std::string& path, bool now);
    /// How many readbacks the script holds back in this step.
    [[nodiscard]] std::size_t late_readbacks() const { return late_readbacks_; }

    /// Call it before `init` and each update, with what is so now.
    void see_focus(bool now) { focus_ = scripted() ? scripted_focus_ : now; }
    /// It is noted only here, so that a game that never asks has recordings that any Molt reads.
    [[nodiscard]] bool focused();

    /// Call it after `init` and each update. Returns false the first time that the script has another mark.
    [[nodiscard]] bool agrees(std::uint32_t random_mark);

private:
    /// One thing that a game asks again and again.
    struct Question {
        std::deque<Entry::Answer> due; ///< In this frame.
        std::optional<Entry::Bytes> scripted, noted;
        int calls = 0; ///< In this frame.
    };

    void add(std::string_view line);
    void play(Input* input);

    std::unique_ptr<Recording> recording_;
    std::string past_; ///< As a replay file, which is far smaller than its entries.
    bool keeps_past_ = false, has_end_ = false, held_ = false;

    std::int64_t frame_ = 0, script_end_ = -1;
    std::deque<Entry> script_;
    std::map<std::pair<Reading, std::string>, Question> questions_;
    std::optional<Entry::Window> scripted_window_, noted_window_;
    bool focus_ = true, scripted_focus_ = true, noted_focus_ = true;
    std::vector<std::string> loading_;
    std::size_t late_readbacks_ = 0;
    std::optional<std::uint32_t> scripted_mark_, noted_mark_;
    std::int64_t checked_until_ = -1;
};

} // namespace molt
