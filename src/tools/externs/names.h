#pragma once

// What the API's names, types and lines of doc become in Haxe.

#include "api/schema.h"

namespace molt::tools::externs {

/// "line_height" as "lineHeight".
[[nodiscard]] std::string camel(std::string_view name);
/// "line_height" as "LineHeight".
[[nodiscard]] std::string upper_camel(std::string_view name);
/// The class of a module, such as "Gfx".
[[nodiscard]] std::string module_class(std::string_view module);
[[nodiscard]] std::string enum_value(std::string_view choice, std::string_view value);

/// A doc comment and its line end, with Haxe's names in it.
[[nodiscard]] std::string comment(std::string_view doc);

[[nodiscard]] bool is_vector(std::string_view name);

/// Whether a value goes from the game to the engine, which takes more forms than it gives.
enum class Way { In, Out };

/// Less any `Null<>`.
[[nodiscard]] std::string haxe_type(const api::Type& type, Way way);
/// With `Null<>` if it is optional.
[[nodiscard]] std::string nullable_type(const api::Type& type, Way way);

} // namespace molt::tools::externs
