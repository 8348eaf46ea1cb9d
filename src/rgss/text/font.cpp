#include "rgss/text/font.h"

#include "rgss/files/paths.h"
#include "rgss/files/text.h"

namespace molt::rgss {
namespace {

/// Only the name of its library tells, as in RGSS202J.dll.
bool is_japanese_edition(Runtime& runtime) {
    return folded(runtime.part<Paths>().ini().get("Game", "Library").value_or("")).ends_with("j.dll");
}

std::vector<std::string> default_names(int version, bool japanese) {
    if (version == 3) return {"VL Gothic"};
    if (version == 1) return {japanese ? "ＭＳ Ｐゴシック" : "Arial"};
    if (japanese) return {"UmePlus Gothic", "ＭＳ ゴシック", "Courier New"};
    return {"Verdana", "Arial", "Courier New"};
}

} // namespace

FontDefaults::FontDefaults(Runtime& runtime)
    : font(runtime.version(), is_japanese_edition(runtime)), family(font.style.name.value.items.front()) {}

Font::Font(int version, bool japanese)
    : style{.name = {{default_names(version, japanese)}},
            .size = {version == 1   ? 22
                     : version == 2 ? 20
                                    : 24},
            .shadow = version == 2,
            .outline = version == 3} {
    color->value = {255, 255, 255, 255};
    out_color->value = {0, 0, 0, 128};
}

Font::Font(Runtime& runtime) {
    copy(runtime.part<FontDefaults>().font);
}

void Font::copy(const Font& other) {
    style = other.style;
    color->value = other.color->value;
    out_color->value = other.out_color->value;
}

void Font::set_size(Verbatim<int> size) {
    constexpr int least = 6, most = 96;
    if (size.value < least || size.value > most)
        throw Failure(Failure::Kind::Argument,
                      fmt("bad value for size: {}; a font's size is from {} to {}", size.value, least, most));
    style.size = std::move(size);
}

void Font::each_held(Visit visit) const {
    visit(style.name.original.get());
    visit(style.size.original.get());
    visit(color.get());
    visit(out_color.get());
}

} // namespace molt::rgss
