#pragma once

#include <string>
#include <string_view>

namespace molt::tools::haxe {

/// Lua allows a function 200 locals at once, and Haxe leaves a few behind at each call that it inlines. In a
/// function with many, this ends those with their statement. Every line of `lua` stays where it was.
[[nodiscard]] std::string scope_temporaries(std::string_view lua);

} // namespace molt::tools::haxe
