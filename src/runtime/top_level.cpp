#include "runtime/top_level.h"

namespace molt {

bool TopLevel::repeats(const std::string& key, std::uint64_t content) {
    if (!running()) return false;
    std::uint64_t& last = declared_[key];
    if (last == content) return true;
    on_undo([&last, before = last] { last = before; });
    last = content;
    return false;
}

void TopLevel::on_undo(std::function<void()> undo) {
    if (reloading_ && running()) undo_.push_back(std::move(undo));
}

void TopLevel::end_reload(bool succeeded) {
    for (; !succeeded && !undo_.empty(); undo_.pop_back()) undo_.back()();
    undo_.clear();
    reloading_ = false;
}

} // namespace molt
