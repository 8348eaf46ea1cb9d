#pragma once

#include "gpu/render_state.h"
#include "world/actors/pictures.h"

namespace molt::world {

enum class Shape : std::uint8_t { Box, Circle, Hexagon, Triangle };
enum class Fit : std::uint8_t { Contain, Stretch };

struct Renderable : Component {
    static constexpr double shape_side = 32;

    Color color;
    double width = 0, height = 0; ///< 0 until given.
    double opacity = 1, z_index = 0;
    Pictures::Request picture;
    std::optional<Shape> shape; ///< Shown, which it still is while an image is loading.
    Fit fit = Fit::Contain, shown_fit = Fit::Contain;
    gpu::Blend blend = gpu::Blend::Alpha;
    bool visible = true, cropped = false;

    [[nodiscard]] bool wants_image() const { return picture.shown != 0 || picture.wanted != 0; }
};

/// All that drawing needs of a Renderable.
struct Look {
    /// What a run of looks must share to be drawn in one go.
    struct Style {
        Pictures::Id picture : 24 = 0;
        std::uint32_t shape : 2 = 0, blend : 4 = 0, cropped : 1 = 0, shown : 1 = 0;
    };

    Vec2 size; ///< After fitting.
    Color color;
    Style style;
};

/// Keeps each Renderable's `Look` by its Transform's slot, and those slots in the order of drawing.
class Renderables final : public PicturedComponents<Renderable> {
public:
    /// Places a thing in the order of drawing.
    struct Depth {
        bool on_screen = false;
        double z = 0;
        std::uint64_t order = 0;

        friend auto operator<=>(const Depth&, const Depth&) = default;
    };

    Renderables(Stage& owner, Pictures& all) : PicturedComponents(owner, all, "Renderable", {"Transform"}) {}

    void show(Index index, Shape shape);
    void show(Index index, const ImageSource& source, Fit fit);
    /// Shows only that part of its image, in the image's pixels. It must be on an actor.
    void crop(Index index, std::optional<Rect> part);
    void set_z_index(Index index, double z);
    /// Call it after writing to any other field.
    void changed(Index index);
    /// What was given, or else what follows from its shape or image. An image that has yet to load has none.
    [[nodiscard]] Point size(Index index) const;

    /// Transforms' slots, back to front. They stay as they are until the next call.
    [[nodiscard]] std::span<const Index> in_order();
    /// How many of those lie behind `depth`, or at it.
    [[nodiscard]] std::size_t count_behind(const Depth& depth) const;
    [[nodiscard]] const Look& look(Index slot) const { return looks_[slot]; }
    [[nodiscard]] const Rect& crop_of(Index slot) const { return crops_[slot]; }

    void added(Index index) override;
    void removing(Index index) override;
    void actor_changed(Index index) override;
    void arrived(Handle<void> handle) override;
    [[nodiscard]] std::size_t bytes() const override;

private:
    enum Place : std::uint8_t { Absent, InWorld, OnScreen, Unsorted };

    [[nodiscard]] Index slot_of(Index index) const;
    [[nodiscard]] Depth depth_of(Index slot) const;
    [[nodiscard]] Point image_size(Index index) const;
    void unsort(Index slot);

    // By Transform's slot.
    std::vector<Look> looks_;
    std::vector<Rect> crops_;
    std::vector<Index> owners_;
    std::vector<Place> places_;

    std::vector<Index> sorted_, unsorted_;
};

} // namespace molt::world
