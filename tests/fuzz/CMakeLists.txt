# Makes a program of the targets and the sources given.
function(molt_fuzz_program name)
    add_executable(${name} ${ARGN} engine.cpp media.cpp rewriter.cpp rpg_maker.cpp shaders.cpp targets.cpp)
    target_link_libraries(${name} PRIVATE molt_lua molt_rgss molt_hosts deps::lua deps::ruby)
    target_compile_definitions(${name} PRIVATE MOLT_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    molt_set_options(${name})
endfunction()

molt_fuzz_program(fuzz_tests player.cpp)
target_compile_options(fuzz_tests PRIVATE -O0) # it has only a few inputs to play, and compiles sooner
add_test(NAME fuzz COMMAND fuzz_tests)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    return()
endif()

# What scripts/fuzz runs. Only the parsers are compiled again, with coverage; the layers supply the rest.
set(parsers
    files/rgss_archive.cpp files/save_file.cpp hosts/terminal/parser.cpp
    gpu/shaders/glsl/dialect.cpp gpu/shaders/limits.cpp gpu/shaders/shader_text.cpp gpu/shaders/tokens.cpp
    gpu/shaders/wgsl/checks.cpp gpu/shaders/wgsl/constants.cpp gpu/shaders/wgsl/functions.cpp
    gpu/shaders/wgsl/portable.cpp gpu/shaders/wgsl/reader.cpp gpu/shaders/wgsl/spelling.cpp
    gpu/shaders/wgsl/syntax.cpp gpu/shaders/wgsl/types.cpp gpu/shaders/wgsl/uses.cpp
    lua/reload/outline.cpp lua/save/decode.cpp lua/save/encode.cpp lua/tokens.cpp
    media/bmp.cpp media/exif.cpp media/model/mend.cpp media/model/messages.cpp media/sound/containers.cpp
    media/sound/loop_tags.cpp media/sound/mp3_frames.cpp media/sound/score.cpp
    rgss/files/ini.cpp rgss/files/old_marshal.cpp rgss/files/text.cpp rgss/table.cpp
    runtime/journal/replay.cpp runtime/journal/words.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_library(fuzzed_parsers OBJECT EXCLUDE_FROM_ALL ${parsers})
molt_set_options(fuzzed_parsers)
target_compile_options(fuzzed_parsers PRIVATE -O1 -fsanitize=fuzzer-no-link,float-cast-overflow)
target_compile_definitions(fuzzed_parsers PRIVATE _GLIBCXX_ASSERTIONS)
target_link_libraries(fuzzed_parsers PRIVATE glm::glm-header-only PkgConfig::glib PkgConfig::zlib deps::lua)
list(TRANSFORM MOLT_STANDARD_HEADERS REPLACE ".+" "<\\0>" OUTPUT_VARIABLE headers)
target_precompile_headers(fuzzed_parsers PRIVATE ${headers})

molt_fuzz_program(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzzed_parsers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
