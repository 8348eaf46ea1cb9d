#pragma once

#include "api/schema.h"
#include "tools/reference_page.h"

// The API's declarations, written out for people and their tools.

namespace molt::tools {

[[nodiscard]] std::string api_as_json(const api::Schema& schema);
/// Stubs for lua-language-server.
[[nodiscard]] std::string api_as_lua(const api::Schema& schema);
/// One page that needs nothing else.
[[nodiscard]] std::string api_as_html(const api::Schema& schema);

/// As LuaLS writes it, less any "?": "number", "molt.Color[]", "string|number".
[[nodiscard]] std::string type_name(const api::Type& type);
/// "molt" or "molt.gfx".
[[nodiscard]] std::string module_name(const api::Scope& module);
[[nodiscard]] std::string_view effect_name(api::Effect effect);

} // namespace molt::tools
