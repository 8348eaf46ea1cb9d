#include "rgss/text/font.h"

namespace molt::rgss {

Font::Font(int version) {
    switch (version) {
    case 1: style = {.name = {{{"Arial"}}}, .size = {22}}; break;
    case 2: style = {.name = {{{"Verdana", "Arial", "Courier New"}}}, .size = {20}, .shadow = true}; break;
    default: style = {.name = {{{"VL Gothic"}}}, .size = {24}, .outline = true};
    }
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
