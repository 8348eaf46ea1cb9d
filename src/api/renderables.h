#pragma once

#include "api/components.h"
#include "api/images.h"
#include "world/actors/renderables.h"

namespace molt::api {

template <>
struct Class<world::Renderable> : ComponentClass<world::Renderable, &world::Stage::renderables> {
    static constexpr std::string_view
        name = "Renderable",
        doc = "Shows a shape or an image, centred on its actor. It needs a Transform.";
};

template <>
struct Enum<world::Shape> {
    static constexpr std::string_view name = "Shape",
                                      doc = "Each fills its bounding box. A triangle points up.";
    static constexpr std::array<std::string_view, 4> values{"box", "circle", "hexagon", "triangle"};
};

template <>
struct Enum<world::Fit> {
    static constexpr std::string_view
        name = "Fit",
        doc = "Whether an image keeps its proportions inside its box, or fills that.";
    static constexpr std::array<std::string_view, 2> values{"contain", "stretch"};
};

/// A file, which loads in the background, or an image that the script has.
using ImageChoice = std::variant<std::string, Ref<Image>>;

/// Throws for a path that can't name a file of the game.
[[nodiscard]] world::ImageSource source_of(const ImageChoice& choice);
[[nodiscard]] ImageChoice choice_of(Engine& engine, const world::ImageSource& source);

struct Source {
    std::optional<world::Shape> shape;
    std::optional<ImageChoice> image;
    std::optional<world::Fit> fit;
};

template <>
struct Record<Source> {
    static constexpr std::string_view name = "Source", doc = "What a Renderable shows: a shape, or an image.";
    static void fields(auto&& field) {
        field("shape", &Source::shape, "Filled with the colour.");
        field("image", &Source::image,
              "A path, which loads in the background, or an Image. The colour multiplies it.");
        field("fit", &Source::fit, "For an image; \"contain\" by default.");
    }
};

/// None for a shape. Throws unless it is just one of the two.
[[nodiscard]] std::optional<world::ImageSource> image_of(const Source& source);

struct RenderableOptions {
    std::optional<Source> source;
    std::optional<double> width, height;
    MaybeColor color;
    double opacity = 1, z_index = 0;
    bool visible = true;
    gpu::Blend blend = gpu::Blend::Alpha;
};

template <>
struct Record<RenderableOptions> {
    static constexpr std::string_view name = "RenderableOptions", doc = "How a Renderable starts.";
    static void fields(auto&& field) {
        field("source", &RenderableOptions::source, "A box by default.");
        field("width", &RenderableOptions::width, "Until it is given, 32 for a shape, and an image's own.");
        field("height", &RenderableOptions::height, "Likewise.");
        field("color", &RenderableOptions::color, "Mint for a shape, and white for an image.");
        field("opacity", &RenderableOptions::opacity, "From 0 to 1; 1.");
        field("visible", &RenderableOptions::visible, "True by default.");
        field("z_index", &RenderableOptions::z_index, "Higher is in front; 0.");
        field("blend", &RenderableOptions::blend, "\"alpha\" by default.");
    }
};

[[nodiscard]] Handle<world::Renderable> make_renderable(Engine& engine, const RenderableOptions& options);
[[nodiscard]] Source get_source(Engine& engine, const world::Renderable& renderable);
void set_source(Engine& engine, world::Index renderable, const Source& source);

void declare_renderable(auto& api) {
    using Self = Ref<world::Renderable>;
    static constexpr auto all = Class<world::Renderable>::store;
    static constexpr auto set = []<class T>(Engine& e, Self self, T& field, T value) {
        field = value;
        all(e).changed(self.handle.index);
    };

    api.module("world");
    api.acts("Renderable(options) -> renderable", "A new Renderable, to add to an actor.",
             [](Engine& e, const std::optional<RenderableOptions>& options) {
                 return make_renderable(e, options.value_or(RenderableOptions()));
             });

    declare_component<world::Renderable>(api);
    api.property(
        "source", "A read-only copy of the latest given. While a new image loads, the old picture stays.",
        [](Engine& e, Self self) { return ReadOnly<Source>{get_source(e, *self)}; },
        [](Engine& e, Self self, const Source& source) { set_source(e, self.handle.index, source); });
    api.property(
        "width", "Of its box, in game units. If it follows an image that has yet to load, 0.",
        [](Engine& e, Self self) { return Number{all(e).size(self.handle.index).x}; },
        [](Engine& e, Self self, double width) { set(e, self, self->width, above_zero("width", width)); });
    api.property(
        "height", "Likewise.", [](Engine& e, Self self) { return Number{all(e).size(self.handle.index).y}; },
        [](Engine& e, Self self, double height) {
            set(e, self, self->height, above_zero("height", height));
        });
    api.property(
        "color",
        "Fills a shape, and multiplies an image. It reads as 0xRRGGBB, or as \"#rrggbbaa\" if it has alpha.",
        [](Engine&, Self self) { return PlainColor{self->color}; },
        [](Engine& e, Self self, Color color) { set(e, self, self->color, color); });
    api.property(
        "opacity", "From 0 to 1.", [](Engine&, Self self) { return Number{self->opacity}; },
        [](Engine& e, Self self, double opacity) {
            set(e, self, self->opacity, from_0_to_1("opacity", opacity));
        });
    api.property(
        "visible", "False stops its drawing, and nothing else.",
        [](Engine&, Self self) { return self->visible; },
        [](Engine& e, Self self, bool visible) { set(e, self, self->visible, visible); });
    api.property(
        "z_index", "Higher is in front. Of equals, the younger actor is.",
        [](Engine&, Self self) { return Number{self->z_index}; },
        [](Engine& e, Self self, double z) { all(e).set_z_index(self.handle.index, z); });
    api.property(
        "blend", "How it combines with what is behind it.", [](Engine&, Self self) { return self->blend; },
        [](Engine& e, Self self, gpu::Blend blend) { set(e, self, self->blend, blend); });
}

} // namespace molt::api
