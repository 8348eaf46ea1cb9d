# How Molt's own targets are made.

function(molt_set_options target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    if(EMSCRIPTEN)
        # No -Wshadow: Clang's also objects to names that can't be mistaken for each other.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    elseif(NOT MSVC)
        # -fno-plt: a script call makes a dozen calls into Lua's shared library.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-plt -fno-math-errno)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${MOLT_WERROR})
endfunction()

# Makes the list `variable` right for this platform. In the web build x_browser.cpp takes the place of x.cpp. The
# native build leaves out such files, and folders called browser.
function(molt_pick_sources variable)
    set(picked)
    foreach(source ${${variable}})
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
        string(REGEX REPLACE "\\.cpp$" _browser.cpp replacement ${source})
        if(EMSCRIPTEN AND EXISTS ${replacement})
            list(APPEND picked ${replacement})
        elseif(EMSCRIPTEN OR NOT relative MATCHES "_browser\\.cpp$|(^|/)browser/")
            list(APPEND picked ${source})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES picked)
    set(${variable} ${picked} PARENT_SCOPE)
endfunction()

# molt_layer(name SOURCES ... USES layers... LINKS libraries...) makes molt_<name> from a folder of src/.
# NATIVE_SOURCES and NATIVE_LINKS are left out of the web build.
function(molt_layer name)
    cmake_parse_arguments(ARG "" "" "SOURCES;NATIVE_SOURCES;USES;LINKS;NATIVE_LINKS" ${ARGN})
    if(NOT EMSCRIPTEN)
        list(APPEND ARG_SOURCES ${ARG_NATIVE_SOURCES})
        list(APPEND ARG_LINKS ${ARG_NATIVE_LINKS})
    endif()
    molt_pick_sources(ARG_SOURCES)
    list(TRANSFORM ARG_USES PREPEND molt_)
    add_library(molt_${name} STATIC ${ARG_SOURCES})
    target_link_libraries(molt_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINKS})
    if(EMSCRIPTEN)
        molt_use_precompiled(molt_${name} molt_precompiled)
    else()
        # The layers go into libmolt too, which exports only what include/molt/ declares.
        set_target_properties(molt_${name} PROPERTIES
            POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
        set_property(GLOBAL APPEND PROPERTY MOLT_LAYERS molt_${name})
    endif()
    molt_set_options(molt_${name})
endfunction()

# For sources whose hot calls clear structs of a few hundred bytes. GCC does that with `rep stos`, which takes
# longer to start than vector stores take to finish.
function(molt_clear_inline)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
        set_property(SOURCE ${ARGN} APPEND PROPERTY
            COMPILE_OPTIONS -mmemset-strategy=vector_loop:1024:noalign,libcall:-1:noalign)
    endif()
endfunction()

# Compiles `file` into `target` as `std::string_view molt::embedded::<name>()`.
function(molt_embed target name file)
    cmake_path(ABSOLUTE_PATH file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
    add_custom_command(OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${source}
                -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
        DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
        VERBATIM)
    target_sources(${target} PRIVATE ${source})
endfunction()
