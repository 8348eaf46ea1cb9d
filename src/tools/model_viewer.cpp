#include "tools/model_viewer.h"

#include "core/error.h"
#include "runtime/engine.h"
#include "world/space.h"

namespace molt::tools {
namespace {

constexpr Color backdrop = Color::rgb(0x2a2d3a);
constexpr float half_height = 0.36f; ///< A view of about 40 degrees.
constexpr float radians_per_point = 0.008f, steepest = 1.55f;
/// The poses of an animation that are measured to frame it.
constexpr int poses_measured = 24;
constexpr double fade_seconds = 0.2;

class ModelViewer final : public Game {
public:
    ModelViewer(Engine& engine, std::string path) : engine_(engine), path_(std::move(path)) {}

    Settings load() override {
        Space& space = engine_.space();
        Node& node = space.add_model(space.load_model(path_));
        model_ = Held(node.handle, node);
        play(0, 0);
        return {.title = path_, .width = 800, .height = 600, .aspect = Aspect::Adaptive};
    }

    Reload reload(std::span<const std::string> paths) override {
        if (!model_->rig->playing()) play(0, 0);
        frame_model();
        return {engine_.settings(), {paths.begin(), paths.end()}};
    }

    void update(double) override {
        const Input& input = engine_.input();
        if (input.pressed("escape")) engine_.quit(0);
        if (held_at_ && !input.pressed("mouse:left")) {
            const Vec2 drag = (input.mouse() - *held_at_) * radians_per_point;
            orbit_.yaw -= drag.x;
            orbit_.pitch = std::clamp(orbit_.pitch - drag.y, -steepest, steepest);
        }
        held_at_ = input.down("mouse:left") ? std::optional(input.mouse()) : std::nullopt;
        orbit_.zoom = std::clamp(orbit_.zoom * std::pow(1.15f, input.wheel().y), 0.1f, 50.f);
        if (input.pressed("space")) orbit_ = {};

        const Rig::Playing* playing = model_->rig->playing();
        if (const int step = input.pressed("right") - input.pressed("left"); step != 0 && playing)
            play(playing->animation + step, fade_seconds);
    }

    void draw(double) override {
        const Vec2 window = engine_.viewport().game_size;
        const float narrowest = half_height * std::min(window.x / window.y, 1.f);
        const float distance = frame_.radius * std::hypot(1.f, 1 / narrowest) / orbit_.zoom;
        const glm::quat turn(glm::vec3(orbit_.pitch, orbit_.yaw, 0));
        const float furthest = distance + 4 * frame_.radius;
        const three::Camera camera{
            .place = transform_of(frame_.centre + turn * glm::vec3(0, 0, distance), turn, glm::vec3(1)),
            .half_height = half_height,
            .z_near = distance / 20,
            .z_far = furthest,
            .area = {0, 0, window.x, window.y}};
        // The sun stays over the viewer's left shoulder, so that no side of the model is dark.
        const three::Sun sun{.direction = turn * glm::normalize(glm::vec3(0.55f, -0.55f, -0.7f)),
                             .shadow_distance = furthest,
                             .shadow_size = 2048};
        engine_.space().draw(*model_, {.camera = camera, .sun = sun, .background = backdrop}, nullptr);
    }

private:
    struct Orbit {
        float yaw = 0.45f, pitch = -0.3f, zoom = 1;
    };

    /// The index wraps round.
    void play(int index, double fade) {
        const auto count = static_cast<int>(model_->rig->content().model.animations.size());
        if (count > 0) model_->rig->play({(index + count) % count}, fade);
        frame_model();
    }

    /// Finds a sphere round all that the animation does, with a copy of the model.
    void frame_model() {
        Space& space = engine_.space();
        Node& copy = space.add_model(model_->rig->model().handle());
        three::Box box;
        if (const Rig::Playing* playing = model_->rig->playing()) {
            const double duration = copy.rig->content().model.animations[playing->animation].duration;
            for (int i = 0; i < poses_measured; ++i) {
                copy.rig->play({playing->animation, duration * i / (poses_measured - 1), 1, false}, 0);
                box.add(space.box(copy));
            }
        } else {
            box = space.box(copy);
        }
        space.nodes.remove(copy);
        const float radius = box.empty() ? 0 : glm::length(box.half());
        frame_ = std::isnormal(radius) ? three::Sphere{box.centre(), radius} : three::Sphere{{0, 0, 0}, 1};
    }

    Engine& engine_;
    std::string path_;
    Held<Node> model_;
    three::Sphere frame_;
    Orbit orbit_;
    std::optional<Vec2> held_at_; ///< Where the mouse was in the last update, if it was dragging.
};

} // namespace

std::unique_ptr<Game> make_model_viewer(Engine& engine, const std::string& path) {
    return is_model_path(path) ? std::make_unique<ModelViewer>(engine, path) : nullptr;
}

} // namespace molt::tools
