#pragma once

#include <span>
#include <string>
#include <string_view>

namespace molt {

/// The candidate that `word` is most likely a misspelling of, or "" if none is close.
[[nodiscard]] std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);

/// The candidates quoted and joined: `"a", "b" or "c"`.
[[nodiscard]] std::string quoted_list(std::span<const std::string_view> candidates);

/// The tail of an "unknown name" message: `; did you mean "color"?`, or else the valid names if they
/// are few, or else nothing.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

} // namespace molt
