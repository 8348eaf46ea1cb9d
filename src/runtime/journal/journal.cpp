#include "runtime/journal/journal.h"

#include "core/error.h"
#include "runtime/journal/recording.h"

#include <algorithm>
#include <utility>

namespace molt {

Journal::Journal(const std::filesystem::path& record, const Log& log)
    : recording_(record.empty() ? nullptr : std::make_unique<Recording>(record, log)) {}

Journal::~Journal() = default;

void Journal::start(const std::string& header, std::span<const Entry> entries, std::int64_t until,
                    bool keep_past) {
    if (recording_ && !held_) recording_->start(header, replay_line({0, Entry::End()}));
    keeps_past_ = keep_past;
    past_ = header;
    frame_ = 0;
    script_.assign(entries.begin(), entries.end());
    script_end_ = std::max(until, entries.empty() ? -1 : entries.back().frame);
    checked_until_ = -1;
    has_end_ = false;
    for (const Entry& entry : entries) {
        if (std::holds_alternative<Entry::RandomMark>(entry.what)) checked_until_ = entry.frame;
        if (!std::holds_alternative<Entry::End>(entry.what)) continue;
        // A crash may have come before the last frame's mark.
        checked_until_ = std::max(checked_until_, entry.frame - 1);
        has_end_ = true;
    }
    questions_.clear();
    scripted_window_ = noted_window_ = std::nullopt;
    focus_ = scripted_focus_ = noted_focus_ = true;
    scripted_mark_ = noted_mark_ = std::nullopt;
    play(nullptr);
}

void Journal::cut_script(std::int64_t frame) {
    std::erase_if(script_, [&](const Entry& entry) { return entry.frame > frame; });
    script_end_ = std::min(script_end_, frame);
    checked_until_ = std::min(checked_until_, frame);
}

void Journal::release_recording() {
    if (std::exchange(held_, false) && recording_ && keeps_past_)
        recording_->start(past_, replay_line({frame_, Entry::End()}));
}

std::optional<std::vector<Entry>> Journal::entries() const {
    if (!keeps_past_) return std::nullopt;
    std::vector<Entry> all = Replay::parse(past_, "the journal").entries;
    all.insert(all.end(), script_.begin(), script_.end());
    return all;
}

void Journal::note(Entry::What what) {
    if (noting()) add(replay_line({frame_, std::move(what)}));
}

void Journal::add(std::string_view line) {
    if (recording_ && !held_) recording_->add(line);
    if (!keeps_past_) return;
    keeps_past_ = past_.size() + line.size() <= longest_past;
    if (keeps_past_)
        past_ += line;
    else
        std::string().swap(past_);
}

void Journal::comment(std::string_view text) {
    if (recording_) add(fmt("# {}\n", text));
}

void Journal::play(Input* input) {
    loading_.clear();
    late_readbacks_ = 0;
    for (; !script_.empty() && script_.front().frame <= frame_; script_.pop_front()) {
        Entry::What& what = script_.front().what;
        if (auto* event = std::get_if<InputEvent>(&what); event && input) input->queue(std::move(*event));
        if (const auto* window = std::get_if<Entry::Window>(&what)) scripted_window_ = *window;
        if (const auto* focus = std::get_if<Entry::Focus>(&what)) scripted_focus_ = focus->held;
        if (const auto* answer = std::get_if<Entry::Answer>(&what))
            questions_[{answer->reading, answer->key}].due.push_back(*answer);
        if (const auto* image = std::get_if<Entry::Loading>(&what)) loading_.push_back(image->path);
        if (const auto* late = std::get_if<Entry::Readbacks>(&what)) late_readbacks_ = late->under_way;
        if (const auto* random = std::get_if<Entry::RandomMark>(&what)) scripted_mark_ = random->mark;
    }
}

void Journal::begin_step(std::int64_t frame, Input& input) {
    frame_ = frame;
    if (recording_ && !held_) recording_->close_with(replay_line({frame_, Entry::End()}));
    for (auto& [key, question] : questions_) {
        if (!question.due.empty()) question.scripted.emplace(question.due.back().value);
        question.due.clear();
        question.calls = 0;
    }
    play(&input);
    input.step([&](const InputEvent& event) {
        if (noting()) note(event);
    });
}

Entry::Bytes Journal::read(Reading reading, std::string_view key, FunctionRef<Entry::Bytes()> now) {
    if (!noting() && !scripted()) return now();
    Question& question = questions_[{reading, std::string(key)}];
    ++question.calls;
    for (; !question.due.empty() && question.due.front().call <= question.calls; question.due.pop_front())
        question.scripted.emplace(question.due.front().value);
    Entry::Bytes value = scripted() && question.scripted ? *question.scripted : now();
    if (!question.noted || *question.noted != value) {
        question.noted.emplace(value);
        note(Entry::Answer{reading, std::string(key), value, question.calls});
    }
    return value;
}

Entry::Window Journal::window(const Entry::Window& now) {
    const Entry::Window seen = scripted() ? scripted_window_.value_or(now) : now;
    if (std::exchange(noted_window_, seen) != seen) note(seen);
    return seen;
}

bool Journal::focused() {
    if (std::exchange(noted_focus_, focus_) != focus_) note(Entry::Focus{focus_});
    return focus_;
}

bool Journal::arrives(const std::string& path, bool now) {
    const bool arrived = scripted() ? std::ranges::find(loading_, path) == loading_.end() : now;
    if (!arrived) note(Entry::Loading{path});
    return arrived;
}

bool Journal::agrees(std::uint32_t random_mark) {
    if (std::exchange(noted_mark_, random_mark) != random_mark) note(Entry::RandomMark{random_mark});
    if (frame_ > checked_until_ || scripted_mark_.value_or(random_mark) == random_mark) return true;
    checked_until_ = -1;
    return false;
}

} // namespace molt
