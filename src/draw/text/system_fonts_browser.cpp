// A page can't read the fonts that are installed.

#include "draw/text/system_fonts.h"

namespace molt {
namespace {

/// With no fonts to choose among, it makes no difference.
Flavor any_han() {
    return Flavor::SimplifiedChinese;
}

} // namespace

FontSearch system_font_search() {
    return {};
}

SystemFonts::SystemFonts(FaceOpener& opener, const FontSearch&) : opener_(opener), local_han_(any_han()) {}

Face* SystemFonts::find(char32_t, Flavor) {
    return nullptr;
}

} // namespace molt
