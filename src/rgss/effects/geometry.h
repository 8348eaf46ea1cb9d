#pragma once

#include "rgss/effects/vertex.h"
#include "rgss/memory.h"
#include "rgss/scene/node.h"

namespace molt::rgss {

class Bitmap;

/// A node that draws triangles.
class Geometry final : public Node {
public:
    static constexpr int max_capacity = 250'000;

    using Node::Node;

    Ptr<Bitmap> bitmap;
    int blend_type = 0; ///< As a sprite's, or -1 to replace what is under it.

    void copy(const Geometry& other);

    /// In triangles.
    [[nodiscard]] int capacity() const { return static_cast<int>(vertices_.size() / 3); }
    void set_capacity(int capacity);
    /// Throws if there is no such corner.
    [[nodiscard]] Vertex& vertex(int triangle, int point);

    void draw(Painter& painter, int which) override;
    void each_held(Visit visit) const override;

protected:
    [[nodiscard]] bool applies_effect() const override { return true; }
    void release() override;

private:
    std::vector<Vertex> vertices_;
    MemoryShare memory_;
};

} // namespace molt::rgss
