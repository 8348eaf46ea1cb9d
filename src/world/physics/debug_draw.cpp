#include "world/physics/debug_draw.h"

#include "draw/canvas.h"
#include "draw/shapes.h"
#include "draw/three/view.h"
#include "world/actors/painter.h"
#include "world/physics/dynamics.h"

namespace molt::physics {
namespace {

constexpr float thickness = 1, anchor_radius = 2.5f;
constexpr Color joint_color = Color::rgb(0xff9040);

Color color_of(const RigidBody& body) {
    if (body.traits().sensor) return Color::rgb(0xffe040);
    if (body.traits().kind == BodyKind::Static) return Color::rgb(0xc0c0c0);
    if (body.traits().kind == BodyKind::Kinematic) return Color::rgb(0xd080ff);
    return Color::rgb(body.awake() ? 0x40ff80 : 0x60a0ff);
}

/// Gives the ends of what can be seen of a line, in the canvas's units.
using Projection = FunctionRef<std::optional<std::pair<Vec2, Vec2>>(glm::vec3 from, glm::vec3 to)>;

void draw(Canvas& canvas, const Dynamics& dynamics, const RigidBody& body, Projection project) {
    const auto line = [&](glm::vec3 from, glm::vec3 to, Color color) {
        if (const auto ends = project(from, to))
            draw_line(canvas, ends->first, ends->second, thickness, color);
    };
    const Pose pose = body.native().pose();
    const float scale = body.form().scale;
    const Color color = color_of(body);
    body.form().outline(
        [&](glm::vec3 from, glm::vec3 to) { line(pose.point(from) * scale, pose.point(to) * scale, color); });

    const auto draw_end = [&](const RigidBody* held, glm::vec3 anchor) {
        if (held) line(held->position(), anchor, joint_color);
        const auto at = project(anchor, anchor);
        if (!at) return;
        const Rect dot{at->first.x - anchor_radius, at->first.y - anchor_radius, 2 * anchor_radius,
                       2 * anchor_radius};
        fill_rounded_rect(canvas, dot, anchor_radius, joint_color);
    };
    dynamics.each_joint(body, [&](const Joint& joint) {
        if (joint.to() && !joint.to()->present()) return;
        const auto [anchor, to_anchor] = joint.anchors();
        line(anchor, to_anchor, joint_color);
        draw_end(&body, anchor);
        draw_end(joint.to(), to_anchor);
    });
}

/// Cuts a line down to where a linear measure, which is `a` and `b` at its ends, isn't negative.
bool clip(glm::vec3& from, glm::vec3& to, float a, float b) {
    if (!(a >= 0 || b >= 0)) return false;
    if (a < 0 || b < 0) (a < 0 ? from : to) = glm::mix(from, to, a / (a - b));
    return true;
}

std::optional<std::pair<Vec2, Vec2>> if_finite(Vec2 from, Vec2 to) {
    return std::isfinite(length(from) + length(to)) ? std::optional(std::pair(from, to)) : std::nullopt;
}

} // namespace

void draw_in_plane(Canvas& canvas, const Dynamics& dynamics, const RigidBody& body, const world::View& view) {
    const auto seen = [&](glm::vec3 p) {
        return view.to_screen.point((Point{p.x, p.y} - view.centre).floats());
    };
    draw(canvas, dynamics, body,
         [&](glm::vec3 from, glm::vec3 to) { return if_finite(seen(from), seen(to)); });
}

void draw_in_space(Canvas& canvas, const Dynamics& dynamics, const three::Camera& camera) {
    const Canvas::Scope scope(canvas);
    canvas.clip(camera.area);
    const auto depth = [&](glm::vec3 point) { return glm::dot(camera.place[3] - point, camera.place[2]); };
    const auto project = [&](glm::vec3 from, glm::vec3 to) -> std::optional<std::pair<Vec2, Vec2>> {
        if (!clip(from, to, depth(from) - camera.z_near, depth(to) - camera.z_near) ||
            !clip(from, to, camera.z_far - depth(from), camera.z_far - depth(to)))
            return std::nullopt;
        const glm::vec3 a = camera.project(from), b = camera.project(to);
        return if_finite({a.x, a.y}, {b.x, b.y});
    };
    for (const auto& [serial, body] : dynamics.bodies())
        if (body->present()) draw(canvas, dynamics, *body, project);
}

} // namespace molt::physics
