#include "core/profiler.h"

#include "core/trace_file.h"

#include <algorithm>

namespace molt {

Profiler::Profiler(const std::filesystem::path& file, const Log& log)
    : file_(file.empty() ? nullptr : std::make_unique<TraceFile>(file, log)) {}

Profiler::~Profiler() = default;

Profiler::ZoneId Profiler::begin(std::string_view name, Owner owner) {
    if (!file_ || open_.size() >= max_depth) return 0;
    last_change_ = clock_.seconds();
    open_.push_back({++last_id_, std::string(name.substr(0, longest_name)), owner, last_change_});
    return last_id_;
}

void Profiler::end(ZoneId id) {
    if (id == 0) return;
    end_down_to(static_cast<std::size_t>(std::ranges::find(open_, id, &Open::id) - open_.begin()));
}

void Profiler::end_down_to(std::size_t depth) {
    for (; open_.size() > depth; open_.pop_back()) {
        const Open& zone = open_.back();
        last_change_ = clock_.seconds();
        file_->add_span(zone.name, zone.owner == Owner::Game ? "game" : "engine", zone.start, last_change_);
    }
}

void Profiler::add_past(std::string_view name, double seconds) {
    if (!file_) return;
    const double now = clock_.seconds();
    file_->add_span(name, "engine", std::max(now - seconds, last_change_), now);
    last_change_ = now;
}

void Profiler::count(std::string_view name, double value) {
    if (file_) file_->add_count(name, clock_.seconds(), value);
}

void Profiler::flush() {
    if (file_) file_->flush();
}

std::size_t Profiler::enter(const void* coroutine, bool again) {
    const std::size_t depth = open_.size();
    if (suspended_.empty()) return depth;
    // A new coroutine may have the address of one that was abandoned.
    auto found = suspended_.extract(coroutine);
    if (!found || !again) return depth;
    for (Open& zone : found.mapped()) {
        if (open_.size() >= max_depth) break;
        zone.start = last_change_ = clock_.seconds();
        open_.push_back(std::move(zone));
    }
    return depth;
}

void Profiler::leave(const void* coroutine, std::size_t depth, bool yielded) {
    if (open_.size() <= depth) return;
    if (yielded)
        suspended_[coroutine].assign(open_.begin() + static_cast<std::ptrdiff_t>(depth), open_.end());
    end_down_to(depth);
}

} // namespace molt
