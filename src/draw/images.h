#pragma once

#include "core/function_ref.h"
#include "draw/resource_cache.h"
#include "draw/vector_sheets.h"

#include <array>
#include <optional>

namespace molt {

class Canvas;
class Files;

/// Something to draw as a sprite: a whole picture, or a region of one.
struct Image : Resource {
    Rect area;  ///< In the whole picture's pixels.
    Vec2 pivot; ///< From the area's top left.
    std::array<float, 4> uv{};
    std::shared_ptr<Sheet> sheet; ///< Of an SVG, the picture at its own size.
    std::shared_ptr<VectorSheets> vector;
    Handle<Image> whole; ///< Null unless this is a region.

    /// `x` and `y` count from 0 at the area's top left.
    [[nodiscard]] Color pixel(int x, int y) const;
};

struct Placement {
    Vec2 position;
    float rotation = 0;
    Vec2 scale{1, 1};
};

/// All of a game's images. A picture can be replaced under its handle, and its regions follow.
class Images {
public:
    /// In pixels. An odd-sized sprite centred on a whole pixel has its texels' edges exactly on the pixels'
    /// centres, where nearest filtering would pick either side at random; this settles it.
    static constexpr float tie_break = 1.f / 64;

    explicit Images(Files& files) : files_(files) {}

    /// Loads the file unless it is loaded. A failure is not cached.
    [[nodiscard]] Handle<Image> load(std::string_view path);
    /// Loads the file again if it is in use, and says whether it was. A failure keeps the old picture.
    bool reload(std::string_view path);

    // For background loads. Their paths are normalised, and none of these counts as asking for the image.

    /// Null unless the file is in the cache.
    [[nodiscard]] Handle<Image> loaded(std::string_view path);
    [[nodiscard]] Handle<Image> load_unasked(std::string_view path);
    Handle<Image> adopt(std::string_view path, DecodedImage decoded);
    /// Frees it now, unless something holds it or has asked for it lately.
    void drop(Handle<Image> handle);
    /// Lets a background load of a file end early, when `load` can't wait for its turn.
    std::function<void(const std::string& path)> hurry;
    /// How many loads of files have been started, not counting reloads.
    std::int64_t loads = 0;

    /// Whose names they are: the game's, or the keys of the files that are loaded as textures.
    enum class Names : char { Game = 'n', Textures = 't' };

    /// The image made in code under `name`, or a null handle.
    [[nodiscard]] Handle<Image> named(std::string_view name, Names names = Names::Game);
    /// Unlike `named`, this doesn't count as asking for it.
    [[nodiscard]] bool has(std::string_view name, Names names);
    /// Makes the image called `name`, or gives it another picture.
    Handle<Image> set_named(std::string_view name, std::shared_ptr<Sheet> sheet, Names names = Names::Game);
    /// Gives each image the sheet that `replacement` returns for its own, unless that is null.
    void replace_sheets(FunctionRef<std::shared_ptr<Sheet>(const Sheet&)> replacement);

    /// Reads a file, with its name in any error.
    [[nodiscard]] DecodedImage decode(std::string_view path) const;

    /// The part `area` of an image or a region, which must lie inside it.
    [[nodiscard]] Handle<Image> region(Handle<Image> of, Rect area, Vec2 pivot);

    /// Puts the image's pivot at the placement's position.
    void draw(Canvas& canvas, const Image& image, const Placement& placement, Color color) const;
    /// What to sample for an image that is shown at `scale` pixels to each of its own.
    [[nodiscard]] const std::shared_ptr<Sheet>& sheet_at(const Image& image, Vec2 scale) const {
        return image.vector ? image.vector->at_scale(scale, frame_) : image.sheet;
    }

    [[nodiscard]] Image* find(Handle<Image> handle) const { return cache_.find(handle); }
    [[nodiscard]] std::size_t size() const { return cache_.size(); }

    /// Frees every image. No handle may be in use.
    void clear() { cache_ = {}; }
    void end_frame() { ++frame_; }
    /// See `ResourceCache::age`.
    bool age();

private:
    std::string_view key(char kind, std::string_view name);
    void set_picture(Handle<Image> handle, std::shared_ptr<Sheet> sheet,
                     std::shared_ptr<VectorSheets> vector);
    void set_picture(Handle<Image> handle, DecodedImage decoded);

    Files& files_;
    ResourceCache<Image> cache_;
    std::string key_; ///< Reused, so that a lookup allocates nothing.
    std::uint64_t frame_ = 1;
};

} // namespace molt
