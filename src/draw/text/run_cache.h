#pragma once

#include "draw/text/cluster.h"

#include <span>
#include <string>

namespace molt {

/// What short runs of text were shaped into. Most are a word, so text that changes seldom needs HarfBuzz for
/// all of it. It takes its memory once, and when that is full it starts again.
class RunCache {
public:
    static constexpr std::size_t longest_run = 32, most_runs = 4096, most_characters = 16384;

    /// All that decides how a run is shaped, if the text around it doesn't.
    struct Key {
        std::u32string_view text;
        std::uint32_t face = 0, script = 0;
        double units_per_em = 0; ///< Which tells a bitmap font's strikes apart.
        BidiLevel level = 0;

        friend bool operator==(const Key&, const Key&) = default;
    };

    /// Appends the run to `paragraph`, if it is known.
    [[nodiscard]] bool append(const Key& key, ShapedParagraph& paragraph) const;
    /// Keeps the end of `paragraph`, from that cluster on. `key` must not be known already.
    void keep(const Key& key, const ShapedParagraph& paragraph, std::size_t first_cluster);

private:
    struct Run {
        Key key;
        std::span<const Cluster> clusters; ///< Their `first_glyph` counts from the run's own.
        std::span<const ShapedGlyph> glyphs;
    };

    /// The slot that has `key`, or else the empty one where it would go.
    [[nodiscard]] std::size_t slot_of(const Key& key) const;
    void start_again();

    std::vector<std::uint16_t> slots_; ///< An index into `runs_` and one, with linear probing.
    std::vector<Run> runs_;
    // The runs point into these, so they never grow beyond what is reserved.
    std::u32string text_;
    ShapedParagraph shaped_;
};

} // namespace molt
