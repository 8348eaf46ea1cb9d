#pragma once

// The parts of the externs that the schema's types can't describe.

#include <string_view>

namespace molt::tools::externs {

/// A call that takes or gives values of any type.
struct SpecialCall {
    std::string_view call;      ///< As in "World.goTo".
    std::string_view signature; ///< What follows the name. With none, Haxe has no such call.
    std::string_view body;      ///< In which the engine's call has an underscore in front.
    std::string_view doc;       ///< In place of the schema's.
};

[[nodiscard]] const SpecialCall* special_call(std::string_view call);

/// Whether the parameter is an index, which counts from 0 in Haxe.
[[nodiscard]] bool is_index(std::string_view call, std::string_view parameter);

} // namespace molt::tools::externs
