# It reads what the manual lists: TTF, OTF, TTC, WOFF, BDF and PCF. The auto-hinter does all hinting of TrueType, so
# the interpreter of fonts' own hints is left out.
set(settings ${PROJECT_BINARY_DIR}/libraries/freetype)
file(CONFIGURE OUTPUT ${settings}/molt_ftoption.h CONTENT [[
#include <freetype/config/ftoption.h>
#define FT_CONFIG_OPTION_SYSTEM_ZLIB
#define FT_CONFIG_OPTION_USE_PNG
#define FT_CONFIG_OPTION_DISABLE_STREAM_SUPPORT
#undef FT_CONFIG_OPTION_ADOBE_GLYPH_LIST
#undef FT_CONFIG_OPTION_ENVIRONMENT_PROPERTIES
#undef FT_CONFIG_OPTION_GUESSING_EMBEDDED_RFORK
#undef FT_CONFIG_OPTION_INCREMENTAL
#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_SVG
#undef FT_CONFIG_OPTION_USE_LZW
#undef TT_CONFIG_OPTION_BYTECODE_INTERPRETER
#undef TT_CONFIG_OPTION_SUBPIXEL_HINTING
#undef TT_SUPPORT_SUBPIXEL_HINTING_MINIMAL
#undef TT_USE_BYTECODE_INTERPRETER
]])
file(CONFIGURE OUTPUT ${settings}/molt_ftmodule.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, pcf_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, bdf_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])

set(sources
    autofit/autofit.c base/ftbase.c base/ftbitmap.c base/ftdebug.c base/ftinit.c base/ftmm.c base/ftsystem.c
    bdf/bdf.c cff/cff.c gzip/ftgzip.c pcf/pcf.c psaux/psaux.c pshinter/pshinter.c psnames/psnames.c sfnt/sfnt.c
    smooth/smooth.c truetype/truetype.c)
list(TRANSFORM sources PREPEND src/)
molt_library_from_source(freetype AS PkgConfig::freetype
    SOURCES ${sources}
    INCLUDE include ${settings}
    DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTIONS_H=<molt_ftoption.h> FT_CONFIG_MODULES_H=<molt_ftmodule.h>
    LINKS PkgConfig::libpng PkgConfig::zlib)
