#include "world/collision/layers.h"

#include "core/error.h"

#include <bit>

namespace molt::world::collision {

Layers LayerNames::add(std::string_view name) {
    if (const Layers known = find(name)) return known;
    if (name.empty()) fail("a layer's name can't be empty");
    if (count_ == names_.size())
        fail("there can be at most {} layers, and \"{}\" would be one more", names_.size(), name);
    names_[count_] = name;
    return Layers{1} << count_++;
}

Layers LayerNames::find(std::string_view name) const {
    for (std::size_t i = 0; i < count_; ++i)
        if (names_[i] == name) return Layers{1} << i;
    return 0;
}

std::string_view LayerNames::name(Layers layer) const {
    return names_.at(std::countr_zero(layer));
}

std::vector<std::string_view> LayerNames::names(Layers layers) const {
    std::vector<std::string_view> found;
    for (std::size_t i = 0; i < count_; ++i)
        if (layers >> i & 1) found.emplace_back(names_[i]);
    return found;
}

} // namespace molt::world::collision
