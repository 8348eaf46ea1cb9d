#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace molt::rgss {

struct Remarshalled {
    std::string bytes;
    std::size_t taken = 0; ///< How long it was before.
};

/// Ruby 1.8's Marshal data has no encodings. This copies the first object of `bytes`, and marks as UTF-8
/// each string, and each symbol and regexp that is valid as that. A mark that one has already still counts.
/// Gives nothing if it is damaged.
[[nodiscard]] std::optional<Remarshalled> mark_as_utf8(std::string_view bytes);

/// Why that gives nothing, in Ruby's words where it has any. Ruby itself believes a count, and takes the
/// memory for it, before it finds the data too short. Empty if all is well.
[[nodiscard]] std::string marshal_fault(std::string_view bytes);

} // namespace molt::rgss
