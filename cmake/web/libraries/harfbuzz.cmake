# All of OpenType's shaping stays. Out go Apple's own tables, and drawing, which is FreeType's job.
set(left_out
    AAT ATEXIT BITMAP BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY CFF DRAW GETENV HINTING LANGUAGE_LONG
    LAYOUT_FEATURE_PARAMS LAYOUT_RARELY_USED LAYOUT_UNUSED MATH META MMAP MT OT_FONT_GLYPH_NAMES PAINT SETLOCALE
    SUBSET_LAYOUT VAR_COMPOSITES VERTICAL)
list(TRANSFORM left_out PREPEND HB_NO_)
molt_library_from_source(harfbuzz AS PkgConfig::harfbuzz
    SOURCES src/harfbuzz.cc
    INCLUDE src
    DEFINE HAVE_FREETYPE HB_DISABLE_DEPRECATED ${left_out}
    OPTIONS -Oz -fno-exceptions -fno-rtti -fno-threadsafe-statics
    LINKS PkgConfig::freetype)
