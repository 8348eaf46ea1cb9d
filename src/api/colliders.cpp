#include "api/colliders.h"

namespace molt::api {

using world::collision::Layers;
using world::collision::Shape;

double shape_size(std::string_view name, double value) {
    if (!(value >= world::collision::smallest && value <= world::largest))
        fail("{} must be from {} to {}, not {}", name, world::collision::smallest, world::largest, value);
    return value;
}

Shape box_of(double width, double height) {
    return {{shape_size("width", width) / 2, shape_size("height", height) / 2}};
}

Layers layers_of(Engine& engine, const std::optional<LayerChoice>& choice) {
    if (!choice) return world::collision::all_layers;
    Layers layers = 0;
    for (const std::string_view name : items_of<std::string_view>(*choice))
        layers |= engine.stage().colliders->layers.add(name);
    return layers;
}

Handle<world::Collider> make_collider(Engine& engine, const ColliderOptions& options) {
    world::Collider collider;
    if (options.radius && !options.width && !options.height)
        collider.shape.radius = shape_size("radius", *options.radius);
    else if (!options.radius && options.width && options.height)
        collider.shape = box_of(*options.width, *options.height);
    else
        fail("give either a radius, or a width and a height");
    collider.offset = {world::within_reach("offset_x", options.offset_x),
                       world::within_reach("offset_y", options.offset_y)};
    collider.kind = options.kind;
    collider.layer = engine.stage().colliders->layers.add(options.layer);
    collider.meets = layers_of(engine, options.meets);
    collider.set_callback(world::Contact::Event::Enter, options.on_enter);
    collider.set_callback(world::Contact::Event::Stay, options.on_stay);
    collider.set_callback(world::Contact::Event::Exit, options.on_exit);
    return engine.stage().colliders->make(std::move(collider));
}

world::collision::Search search_of(Engine& engine, const std::optional<SearchOptions>& options) {
    engine.stage().scenes.refuse_while_preparing();
    world::collision::Search search;
    if (!options) return search;
    if (options->layers) search.layers = items_of<std::string_view>(*options->layers);
    if (options->ignore && engine.stage().actors.find(*options->ignore))
        search.ignored = options->ignore->index;
    search.triggers = options->triggers;
    return search;
}

} // namespace molt::api
