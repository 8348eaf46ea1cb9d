#include "draw/draw_list.h"

#include "core/error.h"
#include "draw/suits_2d.h"

#include <utility>

namespace molt {
namespace {

/// `each` is how many items make a quad.
template <class T>
void double_size(std::vector<T>& items, std::size_t each = 1) {
    const std::size_t most = DrawList::max_quads * each;
    if (items.size() >= most) fail("too much drawing: a frame holds at most {} quads", DrawList::max_quads);
    items.resize(std::clamp(items.size() * 2, 1024 * each, most));
}

} // namespace

void DrawList::set_state(const DrawState& state) {
    state_ = state;
    open_ = nullptr;
}

void DrawList::follow_steps(std::uint32_t steps) {
    steps_ = steps;
    open_ = nullptr;
}

void DrawList::start_batch(std::optional<Color> clear) {
    if (batches_.empty() || batches_.back().state.target != state_.target) {
        if (passes_ == max_passes)
            fail("too much drawing: a frame changes its target at most {} times", max_passes);
        ++passes_;
    }
    Batch& batch = batches_.emplace_back();
    batch.state = state_;
    batch.clear = clear;
    batch.first = static_cast<std::uint32_t>(used_);
    batch.steps = steps_;
    batch.stamps_at = static_cast<std::uint32_t>(stamps_used_);
}

void DrawList::clear_target(Color color) {
    open_ = nullptr;
    // What was just drawn there can't show any more, and nothing has read it.
    const bool wipes = !batches_.empty() && batches_.back().state.target == state_.target &&
                       (batches_.back().count > 0 || batches_.back().wipes);
    while (batches_.size() > settled_ && batches_.back().state.target == state_.target &&
           batches_.back().steps == steps_) {
        used_ = batches_.back().first;
        stamps_used_ = batches_.back().stamps_at;
        batches_.pop_back();
        if (batches_.empty() || batches_.back().state.target != state_.target) --passes_;
    }
    start_batch(color);
    batches_.back().wipes = wipes;
}

Quad* DrawList::reserve(std::size_t count, const std::shared_ptr<Sheet>& sheet, gpu::Filter filter) {
    if (sheet)
        open_for(sheet, filter);
    else
        open();
    while (quads_.size() - used_ < count) grow();
    return &quads_[used_];
}

void DrawList::keep(std::size_t count, Quad::Kind last_kind) {
    if (count == 0) return;
    used_ += count;
    open_->count += static_cast<std::uint32_t>(count);
    open_->last_kind = std::max(open_->last_kind, last_kind);
}

void DrawList::start_crowd(Crowd kind, const Quad& model, const std::shared_ptr<Sheet>& sheet,
                           gpu::Filter filter) {
    *reserve(1, sheet, filter) = model;
    if (open_->count > 0) start_batch(std::nullopt);
    open_ = &batches_.back();
    open_->sheet = sheet;
    open_->filter = filter;
    open_->crowd = kind;
    keep(1, model.kind);
    Batch& crowd = *std::exchange(open_, nullptr);
    (void)room_for_stamps(1); // for the gap before its first
    const std::size_t size = crowd.stamp_size();
    stamps_used_ = (stamps_used_ + size - 1) / size * size;
    crowd.stamps_at = static_cast<std::uint32_t>(stamps_used_);
}

void* DrawList::room_for_stamps(std::size_t count) {
    const std::size_t size = batches_.back().stamp_size();
    while (stamps_.size() - stamps_used_ < count * size) double_size(stamps_, size);
    return stamps_.data() + stamps_used_;
}

void DrawList::keep_stamps(std::size_t count) {
    stamps_used_ += count * batches_.back().stamp_size();
    batches_.back().stamps += static_cast<std::uint32_t>(count);
}

std::size_t DrawList::count_drawn() const {
    std::size_t count = 0;
    for (const Batch& batch : batches_) count += batch.drawn();
    return count;
}

bool DrawList::begin_underlay() {
    std::optional<std::size_t> base;
    bool drawn = false;
    for (std::size_t i = 0; i < batches_.size(); ++i) {
        const Batch& batch = batches_[i];
        if (batch.state.target != state_.target) continue;
        if (batch.clear && (drawn || batch.wipes)) return false;
        if (batch.clear || !base) base = i;
        drawn |= batch.count > 0;
    }
    if (base) underlay_ = {*base, batches_.size(), steps_};
    settled_ = batches_.size();
    start_batch(std::nullopt);
    open_ = nullptr;
    return true;
}

DrawList::MovedSteps DrawList::end_underlay() {
    if (!underlay_) return {steps_, steps_};
    const auto [base, first, steps] = *underlay_;
    underlay_.reset();
    const std::uint32_t to = batches_[base].steps;
    for (Batch& batch : std::span(batches_).subspan(first)) batch.steps -= steps - to;
    for (Batch& batch : std::span(batches_).subspan(base, first - base)) batch.steps += steps_ - steps;
    // The underlay takes the clear with it, unless it has one of its own.
    const std::optional<Color> clear = std::exchange(batches_[base].clear, std::nullopt);
    if (!batches_[first].clear) batches_[first].clear = clear;
    std::rotate(batches_.begin() + static_cast<std::ptrdiff_t>(base),
                batches_.begin() + static_cast<std::ptrdiff_t>(first), batches_.end());
    settled_ = batches_.size();
    open_ = nullptr;
    return {steps, to};
}

void DrawList::open() {
    const bool continues = !batches_.empty() && batches_.back().state == state_ &&
                           batches_.back().steps == steps_ && batches_.back().crowd == Crowd::None &&
                           batches_.back().first + batches_.back().count == used_;
    if (!continues) start_batch(std::nullopt);
    open_ = &batches_.back();
}

void DrawList::open_for(const std::shared_ptr<Sheet>& sheet, gpu::Filter filter) {
    if (sheet == state_.target) fail("a target can't be drawn onto itself");
    if (!suits_2d(*sheet))
        fail("2D drawing takes a texture that is {}; show this one with a shader", suiting_2d);
    if (!open_) open();
    if (open_->sheet && (open_->sheet != sheet || open_->filter != filter)) {
        start_batch(std::nullopt);
        open_ = &batches_.back();
    }
    open_->sheet = sheet;
    open_->filter = filter;
}

void DrawList::grow() {
    double_size(quads_);
}

void DrawList::discard(const Sheet& target) {
    std::erase_if(batches_, [&](const Batch& batch) { return batch.state.target.get() == &target; });
    used_ = stamps_used_ = 0;
    for (const Batch& batch : batches_) {
        used_ = std::max<std::size_t>(used_, batch.first + batch.count);
        stamps_used_ =
            std::max<std::size_t>(stamps_used_, batch.stamps_at + batch.stamps * batch.stamp_size());
    }
    settled_ = batches_.size();
    underlay_.reset();
    open_ = nullptr;
}

void DrawList::reset() {
    used_ = stamps_used_ = 0;
    settled_ = 0;
    underlay_.reset();
    passes_ = 0;
    steps_ = 0;
    batches_.clear();
    open_ = nullptr;
}

} // namespace molt
