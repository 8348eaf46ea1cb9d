#pragma once

#include "draw/three/geometry.h"
#include "draw/three/shadow_fit.h"
#include "draw/three/surface.h"

namespace molt {
class Passes;
}

namespace molt::three {

/// What may differ between the things that one draw call draws.
struct Instance {
    Transform world{1};
    glm::vec4 tint{1};
    std::uint32_t pose = 0; ///< Where its pose starts, in vec4f.
};

/// What may not.
struct Kind {
    const Geometry* geometry = nullptr;
    const Surface* surface = nullptr;
    std::uint32_t layer = 0; ///< Each is drawn to a picture of its own.
    bool posed = false, mirrored = false, blended = false;

    friend bool operator==(const Kind&, const Kind&) = default;
};

/// One mesh at one place.
struct Thing {
    const Geometry& geometry;
    const Surface& surface;
    const Transform& world;
    const glm::vec4& tint;
    bool casts_shadow = true;
    std::uint32_t layer = 0;
};

/// Takes in what one view might show, culls it for the camera and for the sun, and sorts the rest into as few
/// draws as it can. It keeps its memory from use to use, and pointers to what it is given until the next.
class Scene {
public:
    static constexpr std::size_t max_lamps = 32;

    struct Draw {
        Kind kind;
        BufferRange instances;
    };
    struct Lamp {
        glm::vec3 position;
        float range;
        glm::vec3 light;
        float distance; ///< From the camera to the edge of its range.
    };
    struct Counts {
        int drawn = 0, culled = 0, casters = 0;
    };

    /// `to_clip` is the camera's matrix, for just the part of its picture that will be drawn.
    void begin(const View& view, const glm::mat4& to_clip);
    void add(const Thing& thing);
    void add(const Thing& thing, const Pose& pose);
    void add(const PointLight& light, glm::vec3 position);
    /// Puts the instances and poses in the frame's stream. What follows is ready after this.
    void finish(Passes& passes);

    /// Layer by layer: the opaque, then the blended from back to front.
    [[nodiscard]] std::span<const Draw> draws(std::uint32_t layer) const;
    /// None if no shadow can be seen.
    [[nodiscard]] std::span<const Draw> shadow_draws() const { return shadow_draws_; }
    [[nodiscard]] const ShadowFit& shadow_fit() const { return fit_; }
    /// Those that reach into view, or the nearest of them.
    [[nodiscard]] std::span<const Lamp> lamps() const { return lamps_; }
    /// Each is a vec4f with its number of morph targets in use and whether it has joints, one for each of
    /// those targets with its row and its weight, and three rows for each joint.
    [[nodiscard]] const BufferRange& poses() const { return streamed_poses_; }
    [[nodiscard]] const Counts& counts() const { return counts_; }
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const glm::mat4& to_clip() const { return to_clip_; }

private:
    /// A batch's instances lie in this order, so that both passes draw from one copy of them.
    enum Use : std::uint8_t { Seen, SeenAndCast, Cast, Unused };

    struct Batch {
        Kind kind;
        std::array<std::uint32_t, Unused + 1> counts{}, next{}; ///< By use.
    };
    struct Entry {
        Box box; ///< In its own space, and once it is culled in the sun's.
        std::uint32_t batch;
        Use use;
    };
    struct Blended {
        std::uint32_t layer;
        float nearness;
        std::uint32_t index;
    };

    Instance& keep(const Thing& thing, const Transform& world, const Box& box, bool posed, bool mirrored);
    [[nodiscard]] std::uint32_t batch_of(const Kind& kind);
    [[nodiscard]] std::uint32_t& slot_of(const Kind& kind);
    void cull();
    /// Returns how many instances the batches need room for.
    std::uint32_t settle_uses();

    View view_;
    glm::mat4 to_clip_{1};
    Frustum frustum_;
    bool shadows_ = false;
    ShadowFit fit_;
    Counts counts_;

    std::vector<Instance> instances_;
    std::vector<Entry> entries_; ///< One for each instance.
    std::vector<Blended> blended_;
    std::vector<Batch> batches_;
    std::vector<std::uint32_t> slots_; ///< A hash table of batches: each is an index plus one, or 0.
    std::uint32_t last_batch_ = 0;
    std::vector<glm::vec4> poses_;
    std::vector<Lamp> lamps_;

    std::vector<Draw> draws_, shadow_draws_;
    BufferRange streamed_poses_;
};

} // namespace molt::three
