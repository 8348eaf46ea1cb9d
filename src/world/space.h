#pragma once

#include "draw/three/scene_renderer.h"
#include "world/gatherer.h"

namespace molt {

class Effects;
class Log;

/// What the latest drawing of a tree took.
struct SpaceStats {
    int nodes = 0, drawn = 0, culled = 0, shadow_casters = 0, draw_calls = 0, shadow_draw_calls = 0;
    double prepare_time = 0; ///< In seconds.
};

/// A game's 3D nodes, and what they are made of. It must go before the images and shaders that it holds.
class Space {
public:
    Space(const Files& files, Passes& passes, const Log& log);
    ~Space();

    ResourceCache<Mesh> meshes;
    ResourceCache<Material> materials;
    ResourceCache<LoadedModel> models;
    Nodes nodes;

    /// Loads the file unless it is loaded, and logs its warnings. A failure is not cached.
    [[nodiscard]] Handle<LoadedModel> load_model(std::string_view path);
    /// Loads again the models that use the file, and says whether there were any. A failure keeps the old
    /// one. `mended` hears of each file that a model was last refused for, once it loads.
    bool reload(const std::string& path, FunctionRef<void(const std::string&)> mended);
    /// A new node, with one below it for each of the model's.
    [[nodiscard]] Node& add_model(Handle<LoadedModel> model);

    /// Moves all animations on.
    void advance(double seconds);
    /// Draws a subtree where the canvas is drawing. `effects` may be null if no node has one.
    void draw(const Node& root, const three::View& view, Effects* effects);
    /// Round the visible meshes of a subtree, in the world. Empty if there are none.
    [[nodiscard]] three::Box box(const Node& root) { return gatherer_.box(root); }
    [[nodiscard]] SpaceStats stats() const;

    /// See `ResourceCache::age`.
    bool age();

private:
    void load(LoadedModel& model);
    /// Whether nothing in a layer, or in those inside it, is in view.
    [[nodiscard]] bool is_empty(std::uint32_t layer) const;
    void draw_layer(three::SceneRenderer::Shot& shot, std::uint32_t layer, Effects* effects);

    const Files& files_;
    Passes& passes_;
    const Log& log_;
    std::unordered_map<const Node*, Rig> rigs_; ///< By their holders.
    Gatherer gatherer_;
    three::Scene scene_;
    std::vector<std::uint32_t> layer_order_;
    std::optional<three::SceneRenderer> renderer_; ///< Made at first use.
    SpaceStats stats_;
    std::size_t settled_nodes_ = 0; ///< Garbage is collected once there are twice as many.
};

} // namespace molt
