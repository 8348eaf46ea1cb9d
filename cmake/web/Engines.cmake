# Links the engines that a page can run. They differ only in the libraries that they add.

option(MOLT_WEB_QUICK "Link without optimising, and keep functions' names" OFF)

set(link_options
    -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sUSE_WEBGPU -sASSERTIONS=0 -Wno-version-check
    # A classic script that defines one function, since a sandboxed frame can't load a module.
    --no-entry -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createMoltEngine -sDYNAMIC_EXECUTION=0
    -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr,onAbort,canvas
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,WebGPU -sFORCE_FILESYSTEM
    # The player finds imports and exports by name, and this keeps their names.
    -lexports.js
    # With the stack first, an overflow stops the engine instead of writing over its data.
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -Wl,--stack-first)
if(MOLT_WEB_QUICK)
    list(APPEND link_options -O0 --profiling-funcs)
else()
    list(APPEND link_options -Os)
endif()

# molt_engine(name libraries...) makes <name>.wasm and <name>.js.
function(molt_engine name)
    add_executable(${name} src/cli/browser_${name}.cpp)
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
endfunction()

molt_engine(lean molt_codecs_lean)
molt_engine(full molt_codecs_full molt_physics)
