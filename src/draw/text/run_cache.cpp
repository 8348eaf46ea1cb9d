#include "draw/text/run_cache.h"

namespace molt {
namespace {

constexpr int slot_bits = 13;
constexpr std::size_t slot_count = std::size_t{1} << slot_bits;
static_assert(slot_count >= 2 * RunCache::most_runs);

} // namespace

std::size_t RunCache::slot_of(const Key& key) const {
    constexpr std::uint32_t mixer = 0x9e3779b1;
    std::uint32_t hash = key.face * mixer;
    for (const char32_t c : key.text) hash = (hash + c) * mixer;
    std::size_t slot = hash >> (32 - slot_bits);
    while (slots_[slot] != 0 && runs_[slots_[slot] - 1].key != key) slot = (slot + 1) % slot_count;
    return slot;
}

bool RunCache::append(const Key& key, ShapedParagraph& paragraph) const {
    const std::size_t number = slots_.empty() ? 0 : slots_[slot_of(key)];
    if (number == 0) return false;
    const Run& run = runs_[number - 1];
    const auto first_glyph = static_cast<std::uint32_t>(paragraph.glyphs.size());
    for (const Cluster& cluster : run.clusters)
        paragraph.clusters.emplace_back(cluster).first_glyph = first_glyph + cluster.first_glyph;
    for (const ShapedGlyph& glyph : run.glyphs) paragraph.glyphs.push_back(glyph);
    return true;
}

void RunCache::keep(const Key& key, const ShapedParagraph& paragraph, std::size_t first_cluster) {
    const std::span clusters = std::span(paragraph.clusters).subspan(first_cluster);
    if (clusters.empty()) return;
    const std::span glyphs = std::span(paragraph.glyphs).subspan(clusters.front().first_glyph);
    if (glyphs.size() > most_characters) return; // a font may make any number of them
    // There are no more clusters than characters.
    if (slots_.empty() || runs_.size() == most_runs || text_.size() + key.text.size() > most_characters ||
        shaped_.glyphs.size() + glyphs.size() > most_characters)
        start_again();

    text_ += key.text;
    for (const Cluster& cluster : clusters)
        shaped_.clusters.emplace_back(cluster).first_glyph -= clusters.front().first_glyph;
    shaped_.glyphs.insert(shaped_.glyphs.end(), glyphs.begin(), glyphs.end());
    runs_.push_back({key, std::span(shaped_.clusters).last(clusters.size()),
                     std::span(shaped_.glyphs).last(glyphs.size())});
    runs_.back().key.text = std::u32string_view(text_).substr(text_.size() - key.text.size());
    slots_[slot_of(key)] = static_cast<std::uint16_t>(runs_.size());
}

void RunCache::start_again() {
    const auto empty = [](auto& items, std::size_t room) {
        items.clear();
        items.reserve(room);
    };
    empty(runs_, most_runs);
    empty(text_, most_characters);
    empty(shaped_.clusters, most_characters);
    empty(shaped_.glyphs, most_characters);
    slots_.assign(slot_count, 0);
}

} // namespace molt
