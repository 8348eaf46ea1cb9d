#pragma once

#include "draw/glyph_atlas.h"
#include "draw/resource_cache.h"

namespace molt {

class Canvas;
class Files;

/// Font files in the order that they are tried for each character.
struct Font : Resource {
    std::vector<std::string> paths;
    std::vector<std::shared_ptr<Face>> faces;
};

/// All of a game's fonts, and the drawing of text with them.
class Fonts {
public:
    static constexpr float max_size = 4096;

    Fonts(Files& files, const Log& log) : files_(files), typesetter_(log), atlas_(typesetter_) {}

    /// Loads the files unless they are loaded. A failure is not cached.
    [[nodiscard]] Handle<Font> load(std::string_view path, std::span<const std::string_view> fallbacks);
    /// Loads the file again if a font uses it, and says whether one does. A failure keeps the old face.
    bool reload(std::string_view path);

    [[nodiscard]] Font* find(Handle<Font> handle) const { return cache_.find(handle); }
    [[nodiscard]] std::size_t size() const { return cache_.size(); }
    [[nodiscard]] FaceList sans() { return {&typesetter_.sans(), 1}; }
    [[nodiscard]] FaceList mono() { return {&typesetter_.mono(), 1}; }

    /// Valid until the next call.
    [[nodiscard]] const TextLayout& layout(std::string_view text, FaceList faces, const TextStyle& style);
    /// Rasterises for the canvas's scale, so that text is sharp at any pixel ratio and zoom.
    void draw(Canvas& canvas, const TextLayout& layout, float size, Vec2 anchor, Color color);

    void end_frame() { typesetter_.end_frame(); }
    /// See `ResourceCache::age`.
    bool age();

private:
    [[nodiscard]] std::shared_ptr<Face> open(std::string_view path);

    Files& files_;
    Typesetter typesetter_;
    GlyphAtlas atlas_;
    ResourceCache<Font> cache_;
    std::string key_; ///< Reused, so that a lookup allocates nothing.
};

} // namespace molt
