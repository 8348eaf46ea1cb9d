#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace molt::world::collision {

/// A bit for each layer.
using Layers = std::uint64_t;
inline constexpr Layers all_layers = ~Layers();

/// Gives each layer's name a bit, for the rest of the run.
class LayerNames {
public:
    /// Throws if the name is empty, or is new and there is no bit left.
    Layers add(std::string_view name);
    /// 0 for a name that was never added.
    [[nodiscard]] Layers find(std::string_view name) const;
    /// Of one bit. It lasts as long as this does.
    [[nodiscard]] std::string_view name(Layers layer) const;
    [[nodiscard]] std::vector<std::string_view> names(Layers layers) const;

private:
    std::array<std::string, 64> names_;
    std::size_t count_ = 0;
};

} // namespace molt::world::collision
