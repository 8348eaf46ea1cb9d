#pragma once

#include <map>
#include <string>

namespace molt::api {

/// A parameter or field that is a table of Ts, under names of the script's choosing. A T must own its data.
template <class T>
using ByName = std::map<std::string, T, std::less<>>;

} // namespace molt::api
