# Writes OUTPUT, an Emscripten library that names every MOLT_PAGE_IMPORT under SOURCES. Emscripten takes any import
# that it doesn't know for a mistake, and turning that check off would hide the real ones.
file(GLOB_RECURSE sources ${SOURCES}/*.cpp ${SOURCES}/*.h)
set(names)
foreach(source ${sources})
    file(READ ${source} text)
    string(REGEX MATCHALL "\nMOLT_PAGE_IMPORT\\([a-z0-9_]+\\)" found "${text}")
    list(APPEND names ${found})
endforeach()
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE ".*\\((.*)\\)" "  \\1() {},\n")
string(CONCAT names ${names})
file(WRITE ${OUTPUT} "addToLibrary({\n${names}});\n")
