# Links the engines that a page can run, and puts them in the web kit, compressed since a plain host compresses
# nothing. They differ only in the libraries that they add.

option(MOLT_WEB_QUICK "Leave the engines as they are linked: far larger, but with functions' names" OFF)

cmake_path(SET kit NORMALIZE ${PROJECT_BINARY_DIR}/../lib/molt/web)

set(link_options
    -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sUSE_WEBGPU -Wno-version-check
    # Not optimised here, where the names of imports and exports would be shortened too.
    -O0 -sASSERTIONS=0 --profiling-funcs
    # A classic script that defines one function, since a sandboxed frame can't load a module.
    --no-entry -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createMoltEngine -sDYNAMIC_EXECUTION=0
    -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr,onAbort,canvas
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,WebGPU -sFORCE_FILESYSTEM
    # With the stack first, an overflow stops the engine instead of writing over its data.
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -Wl,--stack-first
    # For src/core/decimals_browser.cpp.
    -Wl,--wrap=_ZNSt3__220__d2fixed_buffered_nEPcS0_dj,--wrap=_ZNSt3__218__d2exp_buffered_nEPcS0_dj)

# Sorting puts a template's copies together, where they compress. Only the stack's very end is low memory.
set(shrink --zero-filled-memory --low-memory-unused --reorder-functions-by-name --strip-debug --strip-producers)
set(features
    bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext simd)
list(TRANSFORM features PREPEND --enable-)

# Adds `name` to the kit: the `file` of `engine`, compressed. Unless the build is quick, the command after these
# arguments first writes a smaller form of it to small-<file>.
function(molt_add_to_kit name engine file)
    if(MOLT_WEB_QUICK)
        set(commands COMMAND ${MOLT_BINARYEN}/libdeflate-gzip -1 -c ${file} > ${name})
    else()
        set(commands COMMAND ${ARGN} COMMAND ${MOLT_BINARYEN}/libdeflate-gzip -12 -c small-${file} > ${name})
    endif()
    add_custom_command(OUTPUT ${kit}/${name} ${commands}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${kit}
        COMMAND ${CMAKE_COMMAND} -E rename ${name} ${kit}/${name}
        DEPENDS ${engine} COMMENT "Compressing ${name}" VERBATIM)
    add_custom_target(kit_${name} ALL DEPENDS ${kit}/${name})
endfunction()

# molt_engine(name libraries...) makes <name>.wasm and <name>.js.
function(molt_engine name)
    add_executable(${name} src/cli/browser_${name}.cpp src/core/decimals_browser.cpp)
    target_link_libraries(${name} PRIVATE molt_cli ${ARGN})
    set(imports ${CMAKE_CURRENT_BINARY_DIR}/${name}-imports.js)
    add_custom_command(TARGET ${name} PRE_LINK VERBATIM COMMAND
        ${CMAKE_COMMAND} -DSOURCES=${PROJECT_SOURCE_DIR}/src -DOUTPUT=${imports}
        -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PageImports.cmake)
    # The entry point is linked whole, since nothing calls it but the page.
    target_link_options(${name} PRIVATE ${link_options} --js-library=${imports}
        "SHELL:-Wl,--whole-archive \"$<TARGET_FILE:molt_cli>\" -Wl,--no-whole-archive")
    set_target_properties(${name} PROPERTIES SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    molt_set_options(${name})
    molt_use_precompiled(${name} molt_precompiled)
    molt_add_to_kit(${name}.wasm.gz ${name} ${name}.wasm
        ${MOLT_BINARYEN}/wasm-opt ${features} ${${name}_level} ${shrink} ${name}.wasm -o small-${name}.wasm)
endfunction()

# Inlining and merging make a smaller file that compresses worse. -Os gains 2% for three times the work of -O1.
set(lean_level -Os --one-caller-inline-max-function-size=0 --skip-pass=merge-similar-functions)
set(full_level -O1)
molt_engine(lean molt_codecs_lean)
molt_engine(full molt_codecs_full molt_physics)
# The full engine's script serves both: it has all that the lean one imports.
molt_add_to_kit(engine.js.gz full full.js node ${PROJECT_SOURCE_DIR}/web/minify.ts full.js small-full.js)
