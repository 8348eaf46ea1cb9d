#pragma once

// Shows a simulation as lines: green for a body that is awake, blue for one asleep, grey if it is static,
// violet if kinematic, yellow for a sensor, and orange for joints.

namespace molt {
class Canvas;
}
namespace molt::three {
struct Camera;
}
namespace molt::world {
struct View;
}

namespace molt::physics {

class Dynamics;
class RigidBody;

/// One body, and the joints that hold it.
void draw_in_plane(Canvas& canvas, const Dynamics& dynamics, const RigidBody& body, const world::View& view);
/// Over all that is drawn, whatever its depth.
void draw_in_space(Canvas& canvas, const Dynamics& dynamics, const three::Camera& camera);

} // namespace molt::physics
