#pragma once

#include "media/pixels.h"
#include "rgss/object.h"

#include <optional>

namespace molt {
class Sheet;
}

namespace molt::rgss {

class Font;

/// An image in memory, with straight alpha.
class Bitmap final : public Disposable {
public:
    /// A part of it, as the GPU has it.
    using VisitPage = FunctionRef<void(const std::shared_ptr<Sheet>& sheet, PixelRect area)>;

    explicit Bitmap(Runtime& runtime);
    ~Bitmap() override;

    /// Throws unless a bitmap may have this size.
    static Size checked_size(std::int64_t width, std::int64_t height);

    /// Brings it to life with these pixels.
    void assign(Pixels pixels);
    /// The same from a file of the game's, named as a script would.
    void load(std::string_view name);
    /// The same from another, with its font.
    void copy(const Bitmap& other);

    /// Empty once it is disposed of.
    [[nodiscard]] const Pixels& pixels() const { return pixels_; }
    [[nodiscard]] Size size() const { return pixels_.size; }
    /// Rises whenever the pixels change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] const Ptr<Font>& font() const { return font_; }

    /// `paint` returns the area that it changed, as the functions of paint.h do.
    void edit(FunctionRef<PixelRect(Pixels&)> paint);
    /// Unlike other edits, this leaves it following its file.
    void change_hue(int degrees);

    /// Its copy for the GPU, brought up to date. Null if it is disposed of, or has a side over
    /// `max_image_side`.
    [[nodiscard]] const std::shared_ptr<Sheet>& sheet();
    /// Visits up-to-date sheets that together cover `part`, whatever its own size. Each holds all of its
    /// `area` of the bitmap. Within `max_image_side` there is only one.
    void each_page(PixelRect part, VisitPage visit);

    void each_held(Visit visit) const override;

private:
    class Roll;
    struct Page {
        PixelRect area, stale; ///< The second is what the sheet lacks.
        std::shared_ptr<Sheet> sheet;
    };
    /// Where its pixels came from, for as long as nothing has been drawn over them.
    struct Source {
        std::string path;
        int hue = 0;
    };

    void release() override;
    void changed(PixelRect area);
    const std::shared_ptr<Sheet>& refreshed(Page& page) const;

    Runtime& runtime_;
    /// The bitmaps that exist. Another part may keep one for longer than the roll lasts.
    std::shared_ptr<std::vector<Bitmap*>> roll_;
    std::size_t place_in_roll_ = 0;
    Ptr<Font> font_;
    Pixels pixels_;
    std::uint64_t revision_ = 0;
    std::optional<Source> source_;
    std::vector<Page> pages_;
};

} // namespace molt::rgss
