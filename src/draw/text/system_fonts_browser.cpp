// A page can't read the fonts that are installed.

#include "draw/text/system_fonts.h"

namespace molt {

FontSearch system_font_search() {
    return {};
}

SystemFonts::SystemFonts(FaceOpener& opener, const FontSearch&)
    : opener_(opener), local_han_(Flavor::SimplifiedChinese) {}

Face* SystemFonts::find(char32_t, Flavor) {
    return nullptr;
}

} // namespace molt
