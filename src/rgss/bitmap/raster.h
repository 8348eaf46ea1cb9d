#pragma once

#include "media/pixels.h"
#include "rgss/memory.h"

#include <optional>

namespace molt::rgss {

/// Pixels in memory that a script can draw on, with straight alpha. While watching, they follow the file that
/// they came from.
class Raster : public Disposable {
public:
    /// Where pixels came from, for as long as nothing has been drawn over them.
    struct Source {
        std::string path;
        std::size_t frame = 0;
        int hue = 0;
    };

    explicit Raster(Runtime& runtime);
    ~Raster() override;

    /// Throws unless one may have this size.
    static Size checked_size(std::int64_t width, std::int64_t height);

    /// Brings it to life with these pixels.
    void assign(Pixels pixels, std::optional<Source> source = {});
    /// The same with transparent ones.
    void assign_blank(int width, int height);
    /// The same from a file of the game's, named as a script would.
    void load(std::string_view name);
    /// The same from another.
    void copy_pixels(const Raster& other);

    /// Empty once it is disposed of.
    [[nodiscard]] const Pixels& pixels() const { return pixels_; }
    [[nodiscard]] Size size() const { return pixels_.size; }
    /// Rises whenever the pixels change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// `paint` returns the area that it changed, as the functions of paint.h do.
    void edit(FunctionRef<PixelRect(Pixels&)> paint);
    /// Unlike other edits, this leaves it following its file.
    void change_hue(int degrees);

protected:
    [[nodiscard]] Runtime& runtime() const { return runtime_; }
    void release() override;

private:
    class Roll;

    virtual void resized() {}
    virtual void changed(PixelRect /*area*/) {}
    /// For F12.
    virtual void game_reset() {}

    Runtime& runtime_;
    /// All that exist. Another part may keep one for longer than the roll lasts.
    std::shared_ptr<std::vector<Raster*>> roll_;
    std::size_t place_in_roll_ = 0;
    Pixels pixels_;
    MemoryShare memory_;
    std::uint64_t revision_ = 0;
    std::optional<Source> source_;
};

/// What scripts call an Image. It is never shown itself, and has no font.
class ImageRaster final : public Raster {
public:
    using Raster::Raster;
};

} // namespace molt::rgss
