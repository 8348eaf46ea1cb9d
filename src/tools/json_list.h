#pragma once

#include <nlohmann/json.hpp>

namespace molt::tools {

/// An array of what `convert` makes of each item.
[[nodiscard]] nlohmann::ordered_json json_list(const auto& items, const auto& convert) {
    auto array = nlohmann::ordered_json::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
}

} // namespace molt::tools
