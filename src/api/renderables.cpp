#include "api/renderables.h"

namespace molt::api {
namespace {

constexpr Color mint = Color::rgb(0x73e3c0);

} // namespace

std::optional<world::ImageSource> image_of(const Source& source) {
    if (source.shape && source.image) fail("a source has a shape or an image, not both");
    if (!source.shape && !source.image)
        fail(
            R"(a source needs a shape or an image, as in {{ shape = "circle" }} or {{ image = "ship.png" }})");
    if (source.shape && source.fit) fail("a source's fit is for an image; a shape always fills its box");
    return source.image ? std::optional(source_of(*source.image)) : std::nullopt;
}

world::ImageSource source_of(const ImageChoice& choice) {
    if (const auto* image = std::get_if<Ref<Image>>(&choice)) return {.image = image->handle};
    std::string path = normalize_path(std::get<std::string>(choice));
    if (path.empty())
        fail("an image's path must name a file, and \"{}\" doesn't", std::get<std::string>(choice));
    return {std::move(path)};
}

ImageChoice choice_of(Engine& engine, const world::ImageSource& source) {
    if (!source.image) return source.path;
    return Ref<Image>{source.image, engine.images().find(source.image)};
}

Handle<world::Renderable> make_renderable(Engine& engine, const RenderableOptions& options) {
    const Source source = options.source.value_or(Source{world::Shape::Box});
    world::Renderable renderable;
    renderable.color = options.color.value_or(image_of(source) ? white : mint);
    if (options.width) renderable.width = above_zero("width", *options.width);
    if (options.height) renderable.height = above_zero("height", *options.height);
    renderable.opacity = from_0_to_1("opacity", options.opacity);
    renderable.z_index = options.z_index;
    renderable.visible = options.visible;
    renderable.blend = options.blend;
    const Handle<world::Renderable> made = engine.stage().renderables->make(renderable);
    set_source(engine, made.index, source);
    return made;
}

Source get_source(Engine& engine, const world::Renderable& renderable) {
    if (!renderable.wants_image()) return {renderable.shape};
    return {std::nullopt, choice_of(engine, engine.stage().pictures->source(renderable.picture)),
            renderable.fit};
}

void set_source(Engine& engine, world::Index renderable, const Source& source) {
    if (const std::optional<world::ImageSource> image = image_of(source))
        engine.stage().renderables->show(renderable, *image, source.fit.value_or(world::Fit::Contain));
    else if (source.shape)
        engine.stage().renderables->show(renderable, *source.shape);
}

} // namespace molt::api
