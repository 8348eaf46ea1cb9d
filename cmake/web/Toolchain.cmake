# Compiles for the browser. scripts/build-web sets the variables that this reads.
#
# Files are compiled by Clang itself, with the flags that `emcc --cflags` prints: emcc takes longer to start than
# most files take to compile. Only the link goes through it.

if(NOT DEFINED ENV{EMSCRIPTEN} AND NOT MOLT_EMSCRIPTEN)
    message(FATAL_ERROR "The web build is made by scripts/build-web")
endif()
set(MOLT_EMSCRIPTEN $ENV{EMSCRIPTEN} CACHE PATH "The folder of emcc")
set(MOLT_LLVM $ENV{EM_LLVM_ROOT} CACHE PATH "The folder of Emscripten's Clang")
set(MOLT_BINARYEN $ENV{EM_BINARYEN_ROOT}/bin CACHE PATH "The folder of wasm-opt and libdeflate-gzip")

set(EMSCRIPTEN ON)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_SYSROOT ${MOLT_EMSCRIPTEN}/cache/sysroot)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER ${MOLT_LLVM}/clang)
set(CMAKE_CXX_COMPILER ${MOLT_LLVM}/clang++)
set(CMAKE_AR ${MOLT_LLVM}/llvm-ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${MOLT_LLVM}/llvm-ranlib CACHE FILEPATH "")

# Exceptions and Lua's longjmp are both WebAssembly's own, which cost nothing until thrown.
foreach(language C CXX)
    set(CMAKE_${language}_COMPILER_TARGET wasm32-unknown-emscripten)
    string(JOIN " " CMAKE_${language}_FLAGS_INIT
        --no-default-config -fwasm-exceptions -mllvm -wasm-enable-sjlj -mllvm -wasm-use-legacy-eh
        -mllvm -combiner-global-alias-analysis=false -mllvm -disable-lsr -Xclang -iwithsysroot/include/compat)
endforeach()
set(CMAKE_CXX_LINK_EXECUTABLE "\"${MOLT_EMSCRIPTEN}/em++\" <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
