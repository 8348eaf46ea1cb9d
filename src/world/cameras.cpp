#include "world/cameras.h"

#include "core/random.h"
#include "world/stage.h"

#include <numbers>

namespace molt::world {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
/// How often a shake changes course.
constexpr double jolts_a_second = 30;

Point turned(Point p, double radians) {
    if (radians == 0) return p;
    const double c = std::cos(radians), s = std::sin(radians);
    return {p.x * c - p.y * s, p.x * s + p.y * c};
}

Point between(Point from, Point to, double part) {
    return {std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)};
}

/// Takes a place on the screen, measured from its middle, to one in the world, measured from the centre.
Point unprojected(const Shot& shot, Point from_middle) {
    return turned(from_middle - shot.jolt, shot.rotation) * (1 / shot.zoom);
}

/// The nearest to `value` in the range; or the middle, if the range is inside out.
double kept_within(double value, double least, double most) {
    return least <= most ? std::clamp(value, least, most) : (least + most) / 2;
}

double strength_left(const Camera::Shake& shake) {
    return shake.elapsed < shake.seconds ? shake.strength * (1 - shake.elapsed / shake.seconds) : 0;
}

void place(Camera& camera, Point centre) {
    camera.x = centre.x;
    camera.y = centre.y;
}

} // namespace

Cameras::Cameras(Stage& owner) : System(owner) {
    (void)of(stage.scenes.current());
}

Handle<Camera> Cameras::of(SceneId scene) {
    Handle<Camera>& known = by_scene_[scene];
    if (!known) known = pool_.add({});
    return known;
}

void Cameras::scene_ended(SceneId scene) {
    if (const auto ended = by_scene_.extract(scene)) pool_.remove(ended.mapped());
}

Point Cameras::middle() const {
    return Point::of(stage.screen_size) * 0.5;
}

Region Cameras::reach(const Shot& shot) const {
    const Rect& shown = stage.visible_area;
    const Point half = Point{shown.width, shown.height} * 0.5;
    const Point centre = unprojected(shot, Point{shown.x, shown.y} + half - middle());
    const double c = std::abs(std::cos(shot.rotation)), s = std::abs(std::sin(shot.rotation));
    const Point extent = Point{half.x * c + half.y * s, half.x * s + half.y * c} * (1 / shot.zoom);
    return {centre.x - extent.x, centre.y - extent.y, 2 * extent.x, 2 * extent.y};
}

Point Cameras::confined(const Camera& camera, const Shot& shot) const {
    if (!camera.bounds) return shot.centre;
    // A shake is left out, or a camera at the edge of its bounds wouldn't shake.
    const Region seen = reach({.zoom = shot.zoom, .rotation = shot.rotation});
    const auto [x, y, width, height] = *camera.bounds;
    return {kept_within(shot.centre.x, x - seen.x, x + width - seen.x - seen.width),
            kept_within(shot.centre.y, y - seen.y, y + height - seen.y - seen.height)};
}

Point Cameras::jolt(const Camera::Shake& shake) const {
    const double strength = strength_left(shake);
    if (strength == 0) return {};
    const auto waypoint = [&](double number) {
        Random random(stage.seed, shake.number << 32 | static_cast<std::uint64_t>(number));
        return turned({strength, 0}, random.unit() * full_turn);
    };
    const double along = shake.elapsed * jolts_a_second, passed = std::floor(along);
    return between(waypoint(passed), waypoint(passed + 1), along - passed);
}

Shot Cameras::latest_shot(const Camera& camera) const {
    Shot shot{{camera.x.value_or(middle().x), camera.y.value_or(middle().y)},
              camera.zoom,
              camera.rotation,
              jolt(camera.shake)};
    shot.centre = confined(camera, shot);
    return shot;
}

Shot Cameras::drawn_shot(const Camera& camera) const {
    const Shot to = latest_shot(camera), &from = camera.before;
    const double alpha = stage.alpha;
    if (alpha >= 1 || camera.cut) return to;
    Shot shot{between(from.centre, to.centre, alpha), std::lerp(from.zoom, to.zoom, alpha),
              to.rotation - std::remainder(to.rotation - from.rotation, full_turn) * (1 - alpha),
              between(from.jolt, to.jolt, alpha)};
    // One that was never placed doesn't glide when the window is resized.
    if (!camera.x) shot.centre.x = middle().x;
    if (!camera.y) shot.centre.y = middle().y;
    shot.centre = confined(camera, shot);
    return shot;
}

View Cameras::view(const Camera& camera) const {
    const Shot shot = drawn_shot(camera);
    const Affine to_screen{turned({shot.zoom, 0}, -shot.rotation).floats(),
                           turned({0, shot.zoom}, -shot.rotation).floats(), (middle() + shot.jolt).floats()};
    return {shot.centre, to_screen, stage.alpha};
}

Point Cameras::to_screen(const Camera& camera, Point in_world) const {
    const Shot shot = drawn_shot(camera);
    return turned(in_world - shot.centre, -shot.rotation) * shot.zoom + shot.jolt + middle();
}

Point Cameras::to_world(const Camera& camera, Point on_screen) const {
    const Shot shot = drawn_shot(camera);
    return unprojected(shot, on_screen - middle()) + shot.centre;
}

Region Cameras::visible(const Camera& camera) const {
    const Shot shot = drawn_shot(camera);
    const Region seen = reach(shot);
    return {shot.centre.x + seen.x, shot.centre.y + seen.y, seen.width, seen.height};
}

void Cameras::follow(Camera& camera, Handle<Actor> target) const {
    if (std::exchange(camera.target, target) != target) camera.target_jumps.reset();
    // A scene opens on its hero, unless it has chosen somewhere else to start from.
    if (!camera.stepped && !camera.x && !camera.y) snap(camera);
}

Index Cameras::followed(const Camera& camera) const {
    const Actor* target = stage.actors.find(camera.target);
    return target ? target->transform : none;
}

void Cameras::snap(Camera& camera) const {
    if (const Index transform = followed(camera); transform != none)
        place(camera, stage.transforms->world_position(transform) + camera.offset);
    camera.cut = true;
}

void Cameras::shake(Camera& camera, double strength, double seconds) const {
    if (strength >= strength_left(camera.shake))
        camera.shake = {strength, seconds, 0, camera.shake.number + 1};
}

void Cameras::pursue(Camera& camera, Index transform, double dt) const {
    const auto goal_at = [&](double alpha) {
        const Point wanted = stage.transforms->pose(transform, alpha).origin + camera.offset;
        return confined(camera, {wanted, camera.zoom, camera.rotation});
    };
    const Point start = goal_at(0), goal = goal_at(1);
    const std::uint8_t jumps = stage.transforms->jumps(transform);
    const bool jumped = std::exchange(camera.target_jumps, jumps) != jumps;

    const double rate = camera.responsiveness * dt;
    if (rate == 0) {
        camera.cut |= jumped;
        place(camera, goal);
        return;
    }
    // The exact solution for a goal that moves steadily through the step. Taking the goal to stand still
    // would make the lag depend on the length of a step.
    const Point gap = (centre(camera) - start) * std::exp(-rate);
    const Point lag = (goal - start) * (-std::expm1(-rate) / rate);
    place(camera, goal + gap - lag);
}

void Cameras::step(double dt) {
    Camera& camera = *find(of(stage.scenes.current()));
    if (const Index transform = followed(camera); transform != none) pursue(camera, transform, dt);
    if (camera.shake.elapsed < camera.shake.seconds) camera.shake.elapsed += dt;

    const Shot shot = latest_shot(camera);
    if (camera.x) camera.x = shot.centre.x;
    if (camera.y) camera.y = shot.centre.y;
    camera.before = std::exchange(camera.cut, false) ? shot : camera.after;
    camera.after = shot;
    camera.stepped = true;
}

} // namespace molt::world
