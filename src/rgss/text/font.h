#pragma once

#include "rgss/runtime.h"
#include "rgss/values.h"
#include "rgss/verbatim.h"

namespace molt::rgss {

/// How a bitmap's text looks.
class Font final : public Object {
public:
    struct Style {
        Verbatim<Strings> name;
        Verbatim<int> size; ///< The height of a line in pixels, as Windows counts it, and not of an em.
        bool bold = false, italic = false, shadow = false, outline = false;
    };

    /// As RGSS of that version starts, in its Japanese edition or its English one.
    Font(int version, bool japanese);
    /// With the defaults.
    explicit Font(Runtime& runtime);

    Style style;
    Ptr<ColorValue> color = std::make_shared<ColorValue>(), out_color = std::make_shared<ColorValue>();

    /// Keeps its own two colours, and changes their channels.
    void copy(const Font& other);
    /// Throws for a size that RGSS refuses.
    void set_size(Verbatim<int> size);

    void each_held(Visit visit) const override;
};

/// What each new font starts as.
struct FontDefaults final : Part {
    explicit FontDefaults(Runtime& runtime);

    Font font;
    /// The first of the names that it began with.
    const std::string family;

    void each_held(Object::Visit visit) const override { font.each_held(visit); }
};

} // namespace molt::rgss
