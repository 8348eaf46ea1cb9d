#include "draw/draw_list.h"

#include "core/error.h"
#include "draw/suits_2d.h"

namespace molt {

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
    batches_.push_back(
        {.state = state_, .clear = clear, .first = static_cast<std::uint32_t>(used_), .steps = steps_});
}

void DrawList::clear_target(Color color) {
    open_ = nullptr;
    // What was just drawn there can't show any more, and nothing has read it.
    while (!batches_.empty() && batches_.back().state.target == state_.target &&
           batches_.back().steps == steps_) {
        used_ = batches_.back().first;
        batches_.pop_back();
        if (batches_.empty() || batches_.back().state.target != state_.target) --passes_;
    }
    start_batch(color);
}

void DrawList::open() {
    const bool continues = !batches_.empty() && batches_.back().state == state_ &&
                           batches_.back().steps == steps_ &&
                           batches_.back().first + batches_.back().count == used_;
    if (!continues) start_batch(std::nullopt);
    open_ = &batches_.back();
}

void DrawList::open_for(const std::shared_ptr<Sheet>& sheet, gpu::Filter filter) {
    if (sheet == state_.target) fail("a target can't be drawn onto itself");
    if (!suits_2d(*sheet))
        fail("2D drawing takes a texture that is {}; show this one with a shader", suiting_2d);
    open();
    if (open_->sheet && (open_->sheet != sheet || open_->filter != filter)) {
        start_batch(std::nullopt);
        open_ = &batches_.back();
    }
    open_->sheet = sheet;
    open_->filter = filter;
}

void DrawList::grow() {
    if (used_ >= max_quads) fail("too much drawing: a frame holds at most {} quads", max_quads);
    quads_.resize(std::clamp<std::size_t>(used_ * 2, 1024, max_quads));
}

void DrawList::discard(const Sheet& target) {
    std::erase_if(batches_, [&](const Batch& batch) { return batch.state.target.get() == &target; });
    used_ = batches_.empty() ? 0 : batches_.back().first + batches_.back().count;
    open_ = nullptr;
}

void DrawList::reset() {
    used_ = 0;
    passes_ = 0;
    steps_ = 0;
    batches_.clear();
    open_ = nullptr;
}

} // namespace molt
