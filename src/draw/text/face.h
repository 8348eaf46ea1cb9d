#pragma once

#include <hb-cplusplus.hh>

#include <array>
#include <cstdint>
#include <memory>
#include <string>

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace molt {

/// A font file's bytes, wherever they are kept.
using FontData = hb::shared_ptr<hb_blob_t>;

[[nodiscard]] FontData font_data(std::string bytes);

/// One font, as FreeType draws it and HarfBuzz shapes it. It may outlive whatever opened it.
///
/// Measures are in ems. They take a size only because a bitmap font has a separate design, a strike,
/// for each of its sizes.
class Face {
public:
    struct Metrics {
        double ascent = 0, line_spacing = 0;
    };
    struct Shaping {
        hb_font_t* font = nullptr;
        double units_per_em = 1;
    };

    /// Opens face `index` of a collection. Throws an `Error` with the cause.
    Face(FontData data, unsigned index, std::uint32_t id);

    [[nodiscard]] std::uint32_t id() const { return id_; }
    [[nodiscard]] bool has(char32_t character) const;
    /// False for any other character. It is much quicker than `has`.
    [[nodiscard]] bool has_printable_ascii(char32_t character) const {
        return character < ascii_.size() && ascii_[character];
    }
    [[nodiscard]] bool colored() const;
    /// Whether its glyphs come from strikes and not from outlines.
    [[nodiscard]] bool bitmap() const;

    [[nodiscard]] Metrics metrics(float size);
    /// Valid until this face is next given a size.
    [[nodiscard]] Shaping shaping(float size);

    /// Makes a bitmap font load glyphs from the best strike for `size`, and gives its pixels per em.
    double select_strike(float size);
    [[nodiscard]] FT_FaceRec_* freetype() const { return face_.get(); }

private:
    struct Close {
        void operator()(FT_LibraryRec_* library) const;
        void operator()(FT_FaceRec_* face) const;
    };

    void choose_regular_weight();
    void measure_with_freetype();

    std::uint32_t id_;
    FontData data_;
    std::unique_ptr<FT_LibraryRec_, Close> library_;
    std::unique_ptr<FT_FaceRec_, Close> face_;
    hb::unique_ptr<hb_font_t> font_;
    int strike_ = -1;
    std::array<bool, 0x7f> ascii_{};
};

/// Opens faces and numbers them.
class FaceOpener {
public:
    [[nodiscard]] std::shared_ptr<Face> open(FontData data, unsigned index = 0) {
        return std::make_shared<Face>(std::move(data), index, ++last_id_);
    }

private:
    std::uint32_t last_id_ = 0;
};

} // namespace molt
