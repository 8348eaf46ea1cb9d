#pragma once

#include "draw/text/fallback.h"
#include "draw/text/run_cache.h"

#include <string_view>
#include <vector>

namespace molt {

/// Turns a paragraph's characters into glyphs, as if on one endless line. It keeps its buffers.
class Shaper {
public:
    /// Runs of up to `longest_kept` characters are remembered, which changes no result.
    explicit Shaper(Fallback& fallback, std::size_t longest_kept = RunCache::longest_run)
        : fallback_(fallback), longest_kept_(longest_kept) {}

    /// `text` has no control characters but tabs. The result is valid until the next call.
    [[nodiscard]] ShapedParagraph& shape(std::u32string_view text, const FontChoice& choice, float size);

private:
    struct Slot {
        Face* face = nullptr;
        hb_script_t script = HB_SCRIPT_COMMON;
        bool attached = false;
    };

    void choose_faces(std::u32string_view text, const FontChoice& choice);
    void choose_scripts(std::u32string_view text);
    [[nodiscard]] bool starts_run(std::u32string_view text, std::size_t at) const;
    void add_run(std::u32string_view text, std::size_t begin, std::size_t end, float size);
    void shape_run(std::u32string_view text, std::size_t begin, std::size_t end, float size);

    Fallback& fallback_;
    std::size_t longest_kept_;
    RunCache known_;
    hb::unique_ptr<hb_buffer_t> buffer_{hb_buffer_create()};
    std::vector<Slot> slots_;       ///< One for each character.
    std::vector<BidiLevel> levels_; ///< Likewise.
    ShapedParagraph shaped_;
};

} // namespace molt
