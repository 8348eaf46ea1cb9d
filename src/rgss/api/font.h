#pragma once

#include "rgss/api/classes.h"
#include "rgss/text/font.h"
#include "rgss/text/typefaces.h"

namespace molt::rgss {

template <>
struct Class<Font> {
    static constexpr std::string_view name = "Font", doc = "How a bitmap's text looks.";
};

inline Font& default_font(Runtime& runtime) {
    return runtime.part<FontDefaults>().font;
}

// These two each declare an attribute, and its default.

template <bool Font::Style::* flag>
void declare_font_flag(auto& api, const std::string& name, std::string_view doc) {
    api.template methods_of<Font>();
    api.property(
        name, doc, [](Runtime&, const Font& self) { return self.style.*flag; },
        [](Runtime&, Font& self, bool on) { return self.style.*flag = on; });
    api.template functions_of<Font>();
    api.property(
        "default_" + name, "For new fonts.", [](Runtime& r) { return default_font(r).style.*flag; },
        [](Runtime& r, bool on) { return default_font(r).style.*flag = on; });
}

template <Ptr<ColorValue> Font::* color>
void declare_font_color(auto& api, const std::string& name, std::string_view doc) {
    api.template methods_of<Font>();
    api.property(
        name, doc, [](Runtime&, const Font& self) { return self.*color; },
        [](Runtime&, Font& self, const ColorValue& to) { (self.*color)->value = to.value; });
    api.template functions_of<Font>();
    api.property(
        "default_" + name, "For new fonts.", [](Runtime& r) { return default_font(r).*color; },
        [](Runtime& r, const ColorValue& to) { default_font(r).*color = make_value<ColorValue>(to.value); });
}

void declare_font(auto& api) {
    api.template functions_of<Font>();
    api.reads("exist?(name) -> found", "Whether the game or the system has that family, or Molt a stand-in.",
              [](Runtime& r, const Strings& names) {
                  return std::ranges::any_of(
                      names.items, [&](const std::string& name) { return r.part<Typefaces>().has(name); });
              });
    api.property(
        "default_name", "For new fonts.", [](Runtime& r) { return default_font(r).style.name; },
        [](Runtime& r, Verbatim<Strings> name) { default_font(r).style.name = std::move(name); });
    api.property(
        "default_size", "For new fonts.", [](Runtime& r) { return default_font(r).style.size; },
        [](Runtime& r, Verbatim<int> size) { default_font(r).set_size(std::move(size)); });

    api.template methods_of<Font>();
    api.acts(
        "initialize(name = default_name, size = default_size)", "The rest comes from the defaults.",
        [](Runtime&, Font& self, std::optional<Verbatim<Strings>> name, std::optional<Verbatim<int>> size) {
            if (name) self.style.name = std::move(*name);
            if (size) self.set_size(std::move(*size));
        });
    api.acts("initialize_copy(other)", "For `dup` and `clone`.",
             [](Runtime&, Font& self, const Font& other) { self.copy(other); });
    api.property(
        "name", "A family, or an array of them of which the first that exists is used.",
        [](Runtime&, const Font& self) { return self.style.name; },
        [](Runtime&, Font& self, Verbatim<Strings> name) { self.style.name = std::move(name); });
    api.property(
        "size", "The height of a line, from 6 to 96 pixels.",
        [](Runtime&, const Font& self) { return self.style.size; },
        [](Runtime&, Font& self, Verbatim<int> size) { self.set_size(std::move(size)); });

    declare_font_flag<&Font::Style::bold>(api, "bold", "Heavier letters.");
    declare_font_flag<&Font::Style::italic>(api, "italic", "Slanted letters.");
    declare_font_color<&Font::color>(api, "color", "Of the letters.");
    if (api.version() < 2) return;
    declare_font_flag<&Font::Style::shadow>(api, "shadow", "A black copy, one pixel down and to the right.");
    if (api.version() < 3) return;
    declare_font_flag<&Font::Style::outline>(api, "outline", "A border of one pixel.");
    declare_font_color<&Font::out_color>(api, "out_color", "Of the outline.");
}

} // namespace molt::rgss
