#include "runtime/journal/time_travel.h"

#include "files/history.h"
#include "runtime/engine_parts.h"
#include "runtime/late_gpu.h"

#include <set>

namespace molt {
namespace {

/// In seconds: the catching up between two looks at the window, and before its progress is shown.
constexpr double slice = 0.05, patience = 0.2;
constexpr int slowest = 3;
/// F2, F3, F4, F7 and F8.
constexpr std::array own_keys{key_control(59), key_control(60), key_control(61), key_control(64),
                              key_control(65)};

} // namespace

double TimeTravel::speed() const {
    return 1.0 / (1 << slowness_);
}

bool TimeTravel::keeps_from_game(const InputEvent& event) {
    const auto* moved = std::get_if<ControlMoved>(&event);
    return moved && std::ranges::find(own_keys, moved->control) != own_keys.end();
}

void TimeTravel::obey(Command command) {
    switch (command) {
    case Command::Pause: frozen_ = !frozen_; break;
    case Command::Step: steps_asked_ += std::exchange(frozen_, true) && !engine_.paused() ? 1 : 0; break;
    case Command::Slow: slowness_ = (slowness_ + 1) % (slowest + 1); break;
    case Command::Rewind: rewind(); break;
    case Command::Mark: mark(); break;
    default: break;
    }
}

void TimeTravel::note(Cause cause, std::vector<std::string> paths) {
    pass_due_ = looping();
    if (engine_.files_.history().forgotten()) return;
    edits_.push_back({engine_.time_.frame, cause, std::move(paths), engine_.files_.history().version()});
}

void TimeTravel::note_files_read() {
    const int version = engine_.files_.history().version();
    if (version != (edits_.empty() ? 0 : edits_.back().version))
        edits_.push_back({engine_.time_.frame - 1, Cause::Read, {}, version});
}

void TimeTravel::note_divergence() {
    diverged_at_ = engine_.time_.frame;
}

void TimeTravel::forget() {
    engine_.journal().release_recording();
    edits_.clear();
    goal_ = loop_start_ = loop_end_ = std::nullopt;
    loop_.clear();
    frozen_ = pass_due_ = false;
    steps_asked_ = 0;
}

int TimeTravel::allow(int steps) {
    if (frozen_) steps = steps_asked_;
    steps_asked_ = 0;
    return loop_end_ ? static_cast<int>(std::min<std::int64_t>(steps, *loop_end_ - engine_.time_.frame))
                     : steps;
}

void TimeTravel::rewind() {
    const std::int64_t now = goal_.value_or(engine_.time_.frame);
    if (now == 0) return;
    steps_asked_ = 0;
    const std::int64_t frame =
        std::max<std::int64_t>(now - std::llround(rewind_seconds * engine_.settings_.rate), 1);
    loop_end_.reset();
    if (loop_start_ > frame) loop_start_.reset();
    // A replay that has yet to run out goes on from there.
    const std::vector<Entry>& replay = engine_.parts_->replay.entries;
    const auto rest = std::ranges::upper_bound(replay, frame, {}, &Entry::frame);
    const bool replaying = !replay.empty() && now <= replay.back().frame;
    go_back(frame, replaying ? std::span(rest, replay.end()) : std::span<const Entry>(), frame);
}

void TimeTravel::mark() {
    const std::int64_t now = engine_.time_.frame;
    if (looping()) {
        end_loop();
        return;
    }
    if (catching_up()) return;
    if (!loop_start_ || loop_start_ == now) {
        loop_start_ = loop_start_ ? std::nullopt : std::optional(now);
        return;
    }
    // The marks of the random numbers go, since an edit is meant to change what happens.
    loop_ = engine_.journal().entries().value_or(std::vector<Entry>());
    std::erase_if(loop_, [&](const Entry& entry) {
        return entry.frame <= loop_start_ || entry.frame > now ||
               std::holds_alternative<Entry::End>(entry.what) ||
               std::holds_alternative<Entry::RandomMark>(entry.what);
    });
    loop_end_ = now;
    pass_due_ = true;
}

void TimeTravel::end_loop() {
    engine_.journal().cut_script(goal_.value_or(engine_.time_.frame));
    loop_start_ = loop_end_ = std::nullopt;
    pass_due_ = false;
}

void TimeTravel::bring_edits_back(std::int64_t frame) {
    const auto first = std::ranges::lower_bound(edits_, frame, {}, &Edit::frame);
    std::vector<Edit> later(first, edits_.end());
    edits_.erase(first, edits_.end());
    std::erase_if(later, [](const Edit& edit) { return edit.paths.empty(); });

    for (Edit& edit : later) edit.frame = frame;

    // Files saved together apply together or not at all. So the saves since the last that was taken stay
    // apart, where a file that is still broken can't hold up the others.
    const auto rest = std::ranges::find(later.rbegin(), later.rend(), Cause::Taken, &Edit::cause).base();
    std::set<std::string> paths;
    for (const Edit& edit : std::span(later.begin(), rest))
        paths.insert(edit.paths.begin(), edit.paths.end());
    if (!paths.empty())
        edits_.push_back({frame, Cause::Taken, {paths.begin(), paths.end()}, rest[-1].version});
    edits_.insert(edits_.end(), rest, later.end());
}

bool TimeTravel::go_back(std::int64_t frame, std::span<const Entry> then, std::int64_t until) {
    std::optional<std::vector<Entry>> script = engine_.journal().entries();
    if (!script || engine_.files_.history().forgotten()) {
        engine_.warn("/time", "this run has grown too long to go back in; F5 starts another");
        return false;
    }
    script->erase(std::ranges::upper_bound(*script, frame, {}, &Entry::frame), script->end());
    script->push_back({frame, Entry::End()});
    script->insert(script->end(), then.begin(), then.end());
    bring_edits_back(frame);
    repeated_ = 0;
    goal_ = frame;
    diverged_at_.reset();
    under_way_ = {};
    engine_.files_.history().show(0);
    engine_.journal().hold_recording();
    engine_.start_again(*script, until);
    return true;
}

void TimeTravel::repeat_edits() {
    for (; repeated_ < edits_.size() && edits_[repeated_].frame <= engine_.time_.frame; ++repeated_) {
        const Edit& edit = edits_[repeated_];
        engine_.files_.history().show(edit.version);
        if (edit.cause == Cause::StaleTasks) engine_.restart_stale_code();
        if (!edit.paths.empty()) engine_.apply_saves(edit.paths);
    }
}

bool TimeTravel::travel() {
    // A game that is closed on its way stays unseen, so that its `quit` can't save a half-way state.
    if (engine_.exit_code_) return false;
    const bool at_end = engine_.time_.frame >= loop_end_ && looping() && (!frozen_ || steps_asked_ > 0);
    if (loop_start_ && loop_end_ && !catching_up() && (std::exchange(pass_due_, false) || at_end) &&
        !go_back(*loop_start_, loop_, *loop_end_))
        end_loop();

    bool arrived = false;
    for (const Stopwatch spent; goal_ && spent.seconds() < slice;) {
        engine_.initialise();
        if (engine_.initialised_) repeat_edits();
        arrived = engine_.time_.frame >= goal_ || engine_.paused() || engine_.exit_code_;
        if (!arrived && awaits_readbacks(engine_, [] { return true; })) break;
        arrived ? arrive() : engine_.update_unseen();
    }
    show_status();
    return arrived;
}

void TimeTravel::arrive() {
    const std::int64_t now = engine_.time_.frame;
    const bool short_of_it = now < goal_;
    if (short_of_it) {
        for (Edit& edit : std::span(edits_).subspan(repeated_)) edit.frame = now;
        if (engine_.initialised_) repeat_edits();
        engine_.journal().cut_script(now);
        loop_start_ = loop_end_ = std::nullopt;
    }
    goal_.reset();
    engine_.journal().release_recording();
    engine_.files_.history().show_present();
    if (engine_.overlay_.error) engine_.log_.error(engine_.overlay_.error->report());
    if (diverged_at_)
        engine_.warn("/diverged",
                     fmt("played again, the game diverges on frame {}: it has drawn other random numbers, "
                         "perhaps for a change of state in draw",
                         *diverged_at_));
    if (short_of_it)
        engine_.warn("/time", fmt("played again, the game took another course and stopped at frame {}", now));
    else if (!looping())
        engine_.log_.info(fmt("went back to frame {} in {:.0f} ms", now, under_way_.seconds() * 1000));
}

void TimeTravel::show_status() const {
    Overlay::Status& status = engine_.overlay_.status;
    const std::int64_t now = engine_.time_.frame;
    const auto part = [](std::int64_t done, std::int64_t all) {
        return static_cast<float>(done) / static_cast<float>(std::max<std::int64_t>(all, 1));
    };
    if (goal_) {
        if (under_way_.seconds() > patience)
            status = {fmt("Going back to frame {}", *goal_), part(now, *goal_)};
        return;
    }
    status = {};
    const auto add = [&](const std::string& words) {
        status.text += (status.text.empty() ? "" : "  ·  ") + words;
    };
    if (frozen_) add(fmt("Paused at frame {}: F3 steps, F2 plays", now));
    if (slowness_ > 0) add(fmt("1/{} speed (F4)", 1 << slowness_));
    if (loop_start_ && loop_end_) {
        add("Looping: F8 takes over");
        status.progress = part(now - *loop_start_, *loop_end_ - *loop_start_);
    } else if (loop_start_) {
        add("Marking a loop: F8 ends it");
    }
}

} // namespace molt
