#pragma once

#include "rgss/scene/node.h"
#include "rgss/scene/tints.h"

namespace molt::rgss {

class Bitmap;

/// The plain values of a plane, which a sprite has too.
struct PlaneValues {
    Ptr<Bitmap> bitmap;
    int ox = 0, oy = 0;
    double zoom_x = 1, zoom_y = 1;
    int opacity = 255, blend_type = 0;
};

/// A bitmap that repeats without end.
class Plane final : public Node, public PlaneValues, public Tints {
public:
    using Node::Node;

    void copy(const Plane& other);

    void draw(Painter& painter, int which) override;
    void each_held(Visit visit) const override;
};

} // namespace molt::rgss
