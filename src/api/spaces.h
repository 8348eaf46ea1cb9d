#pragma once

// The two spaces of the 2D world, and the points and rectangles that scripts give in them.

#include "core/api.h"
#include "world/region.h"

#include <optional>

namespace molt::api {

enum class PointSpace { World, Screen };

template <>
struct Enum<PointSpace> {
    static constexpr std::string_view
        name = "Space",
        doc = "The world, which the camera looks at; or the screen, in game units.";
    static constexpr std::array<std::string_view, 2> values{"world", "screen"};
};

template <>
struct Record<world::Region> {
    static constexpr std::string_view name = "Region", doc = "An upright rectangle of the world.";
    static void fields(auto&& field) {
        field("x", &world::Region::x, "Its left edge; 0.");
        field("y", &world::Region::y, "Its top edge; 0.");
        field("width", &world::Region::width, "More than 0.");
        field("height", &world::Region::height, "Likewise.");
    }
};

/// Returns `bounds`, or throws if it is empty or out of reach.
[[nodiscard]] std::optional<world::Region> checked(std::optional<world::Region> bounds);

/// A read-only copy, for a property.
[[nodiscard]] inline std::optional<ReadOnly<world::Region>> copy_of(std::optional<world::Region> bounds) {
    return bounds ? std::optional(ReadOnly<world::Region>{*bounds}) : std::nullopt;
}

} // namespace molt::api
