#include "runtime/top_level.h"

#include <utility>

namespace molt {

std::string TopLevel::enter(const std::string& path) {
    if (reloading_) files_run_.insert(path);
    return std::exchange(file_, path);
}

bool TopLevel::repeats(const std::string& key, std::uint64_t content, std::function<void()> retract) {
    if (!running()) return false;
    if (reloading_) keys_seen_.insert(key);
    Declaration& last = declared_[key];
    const bool same = last.content == content;
    on_undo([&last, before = last] { last = before; });
    last = {content, file_, std::move(retract)};
    return same;
}

void TopLevel::on_undo(std::function<void()> undo) {
    if (reloading_ && running()) undo_.push_back(std::move(undo));
}

void TopLevel::end_reload(bool succeeded) {
    for (; !succeeded && !undo_.empty(); undo_.pop_back()) undo_.back()();
    std::erase_if(declared_, [&](const auto& entry) {
        const auto& [key, declaration] = entry;
        const bool gone = succeeded && files_run_.contains(declaration.file) && !keys_seen_.contains(key);
        if (gone && declaration.retract) declaration.retract();
        return gone;
    });
    undo_.clear();
    files_run_.clear();
    keys_seen_.clear();
    reloading_ = false;
}

} // namespace molt
