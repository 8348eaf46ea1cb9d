#pragma once

#include "draw/text/cluster.h"
#include "draw/text/fallback.h"

#include <string_view>
#include <vector>

namespace molt {

struct ShapedGlyph {
    Face* face = nullptr;
    std::uint32_t index = 0;
    double x = 0, y = 0; ///< In ems from the pen at its cluster's left, with y down.
};

struct ShapedParagraph {
    std::vector<Cluster> clusters; ///< In reading order.
    std::vector<ShapedGlyph> glyphs;
};

/// Turns a paragraph's characters into glyphs, as if on one endless line. It keeps its buffers.
class Shaper {
public:
    explicit Shaper(Fallback& fallback) : fallback_(fallback) {}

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
    void shape_run(std::u32string_view text, std::size_t begin, std::size_t end, float size);

    Fallback& fallback_;
    hb::unique_ptr<hb_buffer_t> buffer_{hb_buffer_create()};
    std::vector<Slot> slots_;       ///< One for each character.
    std::vector<BidiLevel> levels_; ///< Likewise.
    ShapedParagraph shaped_;
};

} // namespace molt
