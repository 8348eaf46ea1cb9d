#pragma once

// The classes and choices of molt.gfx3d, and the options tables of its nodes and its drawing.

#include "api/gpu_options.h"
#include "world/space.h"

namespace molt::api {

template <>
struct Class<Node> {
    static constexpr std::string_view name = "Node", doc = "A place in a 3D tree, and what is shown there.";
    static Node* find(Engine& engine, Handle<Node> handle) { return engine.space().nodes.find(handle); }
};

template <>
struct Class<Mesh> {
    static constexpr std::string_view name = "Mesh", doc = "Triangles for nodes to show.";
    static Mesh* find(Engine& engine, Handle<Mesh> handle) { return engine.space().meshes.find(handle); }
};

template <>
struct Class<Material> {
    static constexpr std::string_view name = "Material", doc = "How a mesh's surface takes the light.";
    static Material* find(Engine& engine, Handle<Material> handle) {
        return engine.space().materials.find(handle);
    }
};

template <>
struct Class<LoadedModel> {
    static constexpr std::string_view
        name = "Model",
        doc = "A model file, which reloads when it or a file that it uses is saved.";
    static LoadedModel* find(Engine& engine, Handle<LoadedModel> handle) {
        return engine.space().models.find(handle);
    }
};

/// One number stands for all three.
using Scale = std::variant<float, glm::vec3>;

[[nodiscard]] inline glm::vec3 vector_of(const Scale& scale) {
    return std::visit([](auto given) { return glm::vec3(given); }, scale);
}

template <>
struct Record<three::PointLight> {
    static constexpr std::string_view name = "PointLight", doc = "Light from a node, in all directions.";
    static void fields(auto&& field) {
        field("color", &three::PointLight::color, "White by default.");
        field("intensity", &three::PointLight::intensity,
              "At a distance of 1, from where it falls with the square of the distance; 1.");
        field("range", &three::PointLight::range, "The distance at which it has faded out; 10.");
    }
};

struct NodeOptions {
    std::optional<Ref<Node>> parent;
    std::string_view name;
    glm::vec3 position{0};
    glm::quat rotation = glm::quat::wxyz(1, 0, 0, 0);
    Scale scale = 1.f;
    std::optional<Ref<Mesh>> mesh;
    std::optional<Ref<Material>> material;
    std::optional<std::variant<Ref<LoadedModel>, std::string_view>> model;
    Color color = white;
    bool visible = true, casts_shadow = true;
    std::optional<three::PointLight> light;
};

template <>
struct Record<NodeOptions> {
    static constexpr std::string_view name = "NodeOptions", doc = "A new node's properties.";
    static void fields(auto&& field) {
        field("parent", &NodeOptions::parent, "None by default.");
        field("name", &NodeOptions::name, "For `find`.");
        field("position", &NodeOptions::position, "In its parent's space.");
        field("rotation", &NodeOptions::rotation, "In its parent's space.");
        field("scale", &NodeOptions::scale, "One number, or one for each axis; 1.");
        field("mesh", &NodeOptions::mesh, "What it shows.");
        field("material", &NodeOptions::material, "Plain white by default, or a model's own.");
        field("model", &NodeOptions::model, "A model or its path, whose nodes are made below this one.");
        field("color", &NodeOptions::color, "Multiplies the material's.");
        field("visible", &NodeOptions::visible, "False hides it and all below it.");
        field("casts_shadow", &NodeOptions::casts_shadow, "True by default.");
        field("light", &NodeOptions::light, "Makes it a point light.");
    }
};

struct PlayOptions {
    bool loop = true;
    float speed = 1, fade = 0;
    std::optional<double> time;
};

template <>
struct Record<PlayOptions> {
    static constexpr std::string_view name = "AnimationOptions", doc = "How an animation is played.";
    static void fields(auto&& field) {
        field("loop", &PlayOptions::loop, "True by default. Otherwise it stays at its end.");
        field("speed", &PlayOptions::speed, "1 by default. Below 0 it plays backwards.");
        field("fade", &PlayOptions::fade, "The seconds that it takes to replace what was playing; 0.");
        field("time", &PlayOptions::time, "Starts it from these seconds in, even if it is playing.");
    }
};

enum class Projection { Perspective, Orthographic };

template <>
struct Enum<Projection> {
    static constexpr std::string_view name = "Projection", doc = "Whether what is further looks smaller.";
    static constexpr std::array<std::string_view, 2> values{"perspective", "orthographic"};
};

struct CameraOptions {
    std::optional<glm::vec3> position, target, up;
    std::optional<Ref<Node>> node;
    Projection projection = Projection::Perspective;
    std::optional<float> fov, height;
    float z_near = 0.1f, z_far = 1000;
    std::optional<glm::vec4> area;
};

template <>
struct Record<CameraOptions> {
    static constexpr std::string_view name = "Camera3d", doc = "Where a scene is seen from.";
    static void fields(auto&& field) {
        field("position", &CameraOptions::position, "{0, 2, 5} by default.");
        field("target", &CameraOptions::target, "What it looks at; {0, 0, 0}.");
        field("up", &CameraOptions::up, "{0, 1, 0} by default.");
        field("node", &CameraOptions::node, "In place of those three: it looks along this node's -z.");
        field("projection", &CameraOptions::projection, "\"perspective\" by default.");
        field("fov", &CameraOptions::fov, "In perspective, the angle from top to bottom; 0.9 radians.");
        field("height", &CameraOptions::height, "If orthographic, how much it sees from top to bottom; 10.");
        field("near", &CameraOptions::z_near, "Nothing nearer is drawn; 0.1.");
        field("far", &CameraOptions::z_far, "Nothing further is drawn; 1000.");
        field(
            "area", &CameraOptions::area,
            "The x, y, width and height of its picture, as 2D calls count. All of the game or the target by "
            "default.");
    }
};

template <>
struct Record<three::Sun> {
    static constexpr std::string_view name = "Sun", doc = "Light from one direction, with shadows.";
    static void fields(auto&& field) {
        field("direction", &three::Sun::direction, "The way that its light goes; {-0.5, -1, -0.6}.");
        field("color", &three::Sun::color, "White by default.");
        field("intensity", &three::Sun::intensity, "At 1, the default, what faces it shows its own colour.");
        field("shadows", &three::Sun::shadows, "True by default.");
        field("shadow_distance", &three::Sun::shadow_distance,
              "How far from the camera there are shadows; 50. Less makes them sharper.");
        field("shadow_size", &three::Sun::shadow_size, "The side of the shadow map, from 64 to 8192; 1024.");
    }
};

template <>
struct Record<three::Ambient> {
    static constexpr std::string_view name = "Ambient", doc = "Light from all round, which metals mirror.";
    static void fields(auto&& field) {
        field("sky", &three::Ambient::sky, "From above; a pale blue-grey.");
        field("ground", &three::Ambient::ground, "From below; a dark brown-grey.");
        field("intensity", &three::Ambient::intensity, "1 by default.");
    }
};

template <>
struct Enum<three::ToneMapping> {
    static constexpr std::string_view name = "ToneMapping",
                                      doc = "How light that is brighter than white fits on the screen.";
    static constexpr std::array<std::string_view, 3> values{"neutral", "aces", "none"};
};

struct SceneOptions {
    CameraOptions camera;
    std::variant<bool, three::Sun> sun = true;
    std::variant<three::Ambient, Color> ambient;
    std::optional<Color> background;
    float exposure = 1;
    three::ToneMapping tone_mapping = three::ToneMapping::Neutral;
    int samples = 4;
};

template <>
struct Record<SceneOptions> {
    static constexpr std::string_view name = "SceneOptions", doc = "How a tree is seen and lit.";
    static void fields(auto&& field) {
        field("camera", &SceneOptions::camera, "Where it is seen from.");
        field("sun", &SceneOptions::sun, "False for none.");
        field("ambient", &SceneOptions::ambient, "A sky and a ground, or one colour for both.");
        field("background", &SceneOptions::background, "With none, it lies over what has been drawn.");
        field("exposure", &SceneOptions::exposure, "Multiplies all light; 1.");
        field("tone_mapping", &SceneOptions::tone_mapping, "\"neutral\" by default.");
        field("samples", &SceneOptions::samples, "4 a pixel, the default, smooths edges; 1 is quicker.");
    }
};

template <>
struct Record<SpaceStats> {
    static constexpr std::string_view name = "SceneStats", doc = "What the latest `gfx3d.draw` took.";
    static void fields(auto&& field) {
        field("nodes", &SpaceStats::nodes, "All that there are, with those not yet collected.");
        field("drawn", &SpaceStats::drawn, "The meshes in view.");
        field("culled", &SpaceStats::culled, "The meshes out of view.");
        field("shadow_casters", &SpaceStats::shadow_casters, "The meshes whose shadows may be in view.");
        field("draw_calls", &SpaceStats::draw_calls, "For the meshes in view.");
        field("shadow_draw_calls", &SpaceStats::shadow_draw_calls, "For the shadows.");
        field("prepare_time", &SpaceStats::prepare_time, "The seconds for transforms, culling and batching.");
    }
};

// Each throws unless the option's value is in range, and returns it.
float at_least_zero(std::string_view option, float value);
float above_zero(std::string_view option, float value);

} // namespace molt::api
