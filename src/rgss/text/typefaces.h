#pragma once

#include "rgss/text/typeface.h"

namespace molt::rgss {

/// The fonts in the Fonts folders of the game and its RTPs, and then the system's.
class Typefaces final : public Part {
public:
    explicit Typefaces(Runtime& runtime);

    /// Whether there is a family of that name, or a stand-in for it.
    [[nodiscard]] bool has(std::string_view name);
    /// Valid until the next call.
    [[nodiscard]] Typeface& of(const Font& font);

private:
    FontCatalog catalog_;
    const StandIn& default_;
    std::unordered_map<std::string, Typeface> typefaces_;
    std::string key_; ///< Reused, so that a lookup allocates nothing.
};

} // namespace molt::rgss
