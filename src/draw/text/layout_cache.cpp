#include "draw/text/layout_cache.h"

namespace molt {

std::size_t LayoutCache::Entry::bytes() const {
    return sizeof(Entry) + key.capacity() + layout.glyphs.capacity() * sizeof(PlacedGlyph);
}

const TextLayout* LayoutCache::find(std::string_view key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    entries_.front().last_used = frame_;
    return &entries_.front().layout;
}

bool LayoutCache::recurs(std::string_view key) {
    constexpr std::size_t slots = 2 * most_entries;
    if (met_.empty() || met_count_ == most_entries) {
        met_.assign(slots, 0);
        met_count_ = 0;
    }
    const std::uint32_t hash = std::max(static_cast<std::uint32_t>(index_.hash_function()(key)), 1u);
    std::size_t slot = hash % slots;
    for (; met_[slot] != 0; slot = (slot + 1) % slots)
        if (met_[slot] == hash) return true;
    met_[slot] = hash;
    ++met_count_;
    return false;
}

const TextLayout& LayoutCache::store(std::string_view key, const TextLayout& layout) {
    // The entry is filled outside the cache, which then stays whole if memory runs out.
    Entries fresh;
    decltype(index_)::node_type node;
    if (size() == most_entries || (size() > 0 && frame_ - entries_.back().last_used >= frames_until_spare)) {
        node = index_.extract(entries_.back().key);
        bytes_ -= entries_.back().bytes();
        fresh.splice(fresh.begin(), entries_, std::prev(entries_.end()));
    } else {
        fresh.emplace_back();
    }
    Entry& entry = fresh.front();
    entry.key = key;
    entry.layout = layout;
    entry.last_used = frame_;
    if (node) {
        node.key() = entry.key;
        index_.insert(std::move(node));
    } else {
        index_.emplace(entry.key, fresh.begin());
    }
    entries_.splice(entries_.begin(), fresh);
    bytes_ += entry.bytes();
    while (bytes_ > most_bytes && size() > 1) drop_oldest();
    return entry.layout;
}

void LayoutCache::end_frame() {
    ++frame_;
    while (size() > 0 && frame_ - entries_.back().last_used >= frames_until_freed) drop_oldest();
}

void LayoutCache::drop_oldest() {
    index_.erase(entries_.back().key);
    bytes_ -= entries_.back().bytes();
    entries_.pop_back();
}

} // namespace molt
