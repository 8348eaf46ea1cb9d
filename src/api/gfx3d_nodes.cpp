#include "api/gfx3d.h"
#include "core/suggest.h"
#include "draw/effects.h"

namespace molt::api {
namespace {

void check_light(const std::optional<three::PointLight>& light) {
    if (!light) return;
    at_least_zero("a light's intensity", light->intensity);
    above_zero("a light's range", light->range);
}

Node& add_node(Engine& engine, const NodeOptions& options) {
    Space& space = engine.space();
    if (!options.model) {
        space.nodes.make_room(1);
        return space.nodes.add();
    }
    const auto* path = std::get_if<std::string_view>(&*options.model);
    return space.add_model(path ? model(engine, *path) : std::get<Ref<LoadedModel>>(*options.model).handle);
}

} // namespace

Handle<Node> make_node(Engine& engine, const NodeOptions& options) {
    check_light(options.light);
    Node& node = add_node(engine, options);
    node.name = options.name;
    node.position = options.position;
    node.rotation = options.rotation;
    node.scale = vector_of(options.scale);
    node.mesh = hold(options.mesh);
    node.material = hold(options.material);
    node.set_color(options.color);
    node.visible = options.visible;
    node.casts_shadow = options.casts_shadow;
    node.light = options.light;
    set_parent(node, options.parent);
    return node.handle;
}

void set_parent(Node& node, const std::optional<Ref<Node>>& parent) {
    if (node.is_part())
        fail("\"{}\" is a part of {}, and stays in it; move the node that has the model", node.name,
             node.rig->model()->key);
    Nodes::attach(node, parent ? parent->object : nullptr);
}

void set_light(Node& node, const std::optional<three::PointLight>& light) {
    check_light(light);
    node.light = light;
}

void set_effect(Engine& engine, Node& node, const std::optional<Ref<LoadedShader>>& shader, Value bind) {
    node.effect = shader ? std::make_shared<KeptEffect>(engine.gpu(), shader->handle, bind) : nullptr;
}

void dispose(Engine& engine, Node& node) {
    if (node.is_part())
        fail("\"{}\" is a part of {}, and goes only with it; hide it with visible = false", node.name,
             node.rig->model()->key);
    engine.space().nodes.remove(node);
}

void look_at(Node& node, glm::vec3 target, glm::vec3 up) {
    const glm::mat4 from_parent = node.parent ? glm::mat4(node.parent->world()) : glm::mat4(1);
    if (!std::isnormal(glm::determinant(from_parent))) return; // shrunk to nothing, it faces no way
    const glm::mat4 to_parent = algebra::inverse(from_parent);
    const glm::vec3 direction = algebra::transform_point(to_parent, target) - node.position;
    if (direction != glm::vec3(0))
        node.rotation = algebra::look_rotation(direction, glm::mat3(to_parent) * up);
}

Handle<Node> find_below(const Node& root, std::string_view name) {
    for (const Node* node = root.after(root); node; node = root.after(*node))
        if (node->name == name) return node->handle;
    return {};
}

std::vector<Handle<Node>> children_of(const Node& node) {
    std::vector<Handle<Node>> children;
    for (const Node* child = node.first_child; child; child = child->next) children.push_back(child->handle);
    return children;
}

Rig& rig_of(const Node& node) {
    if (!node.rig || node.is_part()) fail(R"(only a node that was made with a "model" has animations)");
    return *node.rig;
}

void play(Node& node, const Which& which, const PlayOptions& options) {
    Rig& rig = rig_of(node);
    const int animation = find_animation(*rig.model(), which);
    const float fade = at_least_zero("fade", options.fade);
    Rig::Playing* playing = rig.playing();
    if (playing && playing->animation == animation && rig.is_playing() && !options.time) {
        playing->speed = options.speed;
        playing->loop = options.loop;
        return;
    }
    const double start = options.speed < 0 ? rig.content().model.animations[animation].duration : 0;
    rig.play({animation, options.time.value_or(start), options.speed, options.loop}, fade);
}

std::optional<std::string_view> animation_of(const Node& node) {
    const Rig::Playing* playing = node.rig && !node.is_part() ? node.rig->playing() : nullptr;
    if (!playing) return std::nullopt;
    return node.rig->content().model.animations[playing->animation].name;
}

void each_morph(const Node& node, const Which& which, FunctionRef<void(float&)> visit) {
    if (!node.rig) fail("only a model and its parts have morph targets");
    const ModelContent& content = node.rig->content();
    const std::span parts = node.is_part() ? node.rig->parts().subspan(node.part, 1) : node.rig->parts();
    const auto targets_of = [&](const Rig::Part& part) {
        return content.morph_targets(content.model.nodes[part.node->part]);
    };
    const auto* name = std::get_if<std::string_view>(&which);
    bool found = false;
    for (Rig::Part& part : parts) {
        for (std::size_t i = 0; i < part.morph_weights.size(); ++i) {
            if (name ? targets_of(part)[i].name != *name : std::cmp_not_equal(i + 1, std::get<int>(which)))
                continue;
            visit(part.morph_weights[i]);
            found = true;
        }
    }
    if (found) return;

    const std::string& subject = node.is_part() ? node.name : node.rig->model()->key;
    if (!name) fail("{} has no morph target {}; they count from 1", subject, std::get<int>(which));
    std::set<std::string_view> names;
    for (const Rig::Part& part : parts)
        for (const Model::MorphTarget& target : targets_of(part)) names.insert(target.name);
    fail("{} has no morph target \"{}\"{}", subject, *name,
         suggestion(*name, std::vector(names.begin(), names.end())));
}

} // namespace molt::api
