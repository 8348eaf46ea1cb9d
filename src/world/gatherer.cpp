#include "world/gatherer.h"

#include "core/error.h"

namespace molt {
namespace {

/// Takes a scene's place, to measure what it would be given.
struct Measure {
    three::Box box;

    void add(const three::Thing& thing, const three::Pose& pose = {}) {
        const three::Box posed = thing.geometry.posed_box(pose);
        box.add(pose.joints.empty() ? posed.box_after(thing.world) : posed);
    }
    void add(const three::PointLight&, glm::vec3) {}
};

/// Waiting for each node to come from memory would be most of a walk. But a tree changes little between
/// frames, so each node remembers one that came later, and has it fetched early.
class Prefetcher {
public:
    void visit(const Node& node) {
#ifdef __GNUC__
        constexpr int line = 64, lines_read = 3;
        if (node.ahead)
            for (int i = 0; i <= lines_read; ++i)
                __builtin_prefetch(static_cast<const char*>(node.ahead) + std::ptrdiff_t{i} * line);
#endif
        const Node* earlier = std::exchange(recent_[count_++ % recent_.size()], &node);
        if (earlier && earlier->ahead != &node) earlier->ahead = &node;
    }

private:
    std::array<const Node*, 8> recent_{};
    std::size_t count_ = 0;
};

} // namespace

void Gatherer::add_part(const Node& node, const Level& level, auto& sink) {
    Rig& rig = *node.rig;
    const ModelContent& content = rig.content();
    const Model& model = content.model;
    const Model::Node& source = model.nodes[node.part];
    if (source.meshes.empty()) return;

    joints_.clear();
    if (source.skin != Model::none) {
        // Joints count even where the walk doesn't go, as when they are hidden.
        if (std::exchange(placed_, &rig) != &rig) {
            const three::Transform top = rig.holder().world();
            worlds_.clear();
            for (const Rig::Part& part : rig.parts()) {
                const int above = part.node->parent->part;
                worlds_.push_back(
                    three::joined(above == Model::none ? top : worlds_[above], part.node->local()));
            }
        }
        pose_joints(model.skins[source.skin], worlds_, joints_);
    }

    const Node& holder = rig.holder();
    const Held<Material>& material = node.material ? node.material : holder.material;
    const glm::vec4 tint = node.tint * holder.tint;
    const three::Pose pose{rig.parts()[node.part].morph_weights, joints_};
    for (const int mesh : source.meshes) {
        const three::Thing thing{content.geometries[mesh],
                                 material ? *material->content
                                          : content.surfaces[model.meshes[mesh].material],
                                 level.world,
                                 tint,
                                 node.casts_shadow && holder.casts_shadow,
                                 level.layer};
        pose.morph_weights.empty() && pose.joints.empty() ? sink.add(thing) : sink.add(thing, pose);
    }
}

void Gatherer::walk(const Node& root, auto& sink) {
    placed_ = nullptr;
    layers_.assign(1, {});
    levels_.assign(1, {root.parent ? root.parent->world() : three::Transform(1)});
    Prefetcher prefetcher;
    for (const Node* node = &root;;) {
        prefetcher.visit(*node);
        if (node->visible) {
            Level level{three::joined(levels_.back().world, node->local()), levels_.back().layer};
            if (node->effect) [[unlikely]] {
                layers_.push_back({node->effect.get(), level.layer, level.world[3]});
                level.layer = static_cast<std::uint32_t>(layers_.size() - 1);
            }
            if (node->mesh)
                sink.add(three::Thing{*node->mesh->content,
                                      node->material ? *node->material->content : plain_, level.world,
                                      node->tint, node->casts_shadow, level.layer});
            if (node->is_part()) add_part(*node, level, sink);
            if (node->light) sink.add(*node->light, level.world[3]);
            if (node->first_child) {
                levels_.push_back(level);
                node = node->first_child;
                continue;
            }
        }
        for (; node != &root && !node->next; node = node->parent) levels_.pop_back();
        if (node == &root) return;
        node = node->next;
    }
}

void Gatherer::gather(const Node& root, three::Scene& scene) {
    walk(root, scene);
    if (layers_.size() - 1 > max_layers)
        fail("{} of the nodes drawn have an effect, and {} can; put one on a parent that they share",
             layers_.size() - 1, max_layers);
}

three::Box Gatherer::box(const Node& root) {
    Measure measure;
    walk(root, measure);
    return measure.box;
}

} // namespace molt
