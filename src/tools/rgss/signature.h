#pragma once

#include "tools/rgss/listing.h"

namespace molt::tools::rgss_api {

/// The parts of `text` between separators that are outside any brackets or quotes.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separator);

/// From a list like "x, y = 0". They have no types.
[[nodiscard]] std::vector<Parameter> parameters_in(std::string_view list);

/// Gives the forms of a call's bodies the names and defaults in its signature, as rgss/api/vocabulary.h has
/// that. Returns how the two disagree, or nothing.
[[nodiscard]] std::string name_parameters(std::vector<Form>& forms, std::string_view signature);

/// Flat, with no choice twice, and with any nil last.
[[nodiscard]] std::string union_of(const std::vector<std::string>& types);

} // namespace molt::tools::rgss_api
