# Finds the libraries that environment.yml installs.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SDL3 3.4 REQUIRED CONFIG)
find_package(CLI11 REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)
find_package(glm REQUIRED CONFIG)

pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)
pkg_check_modules(libpng REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(libjpeg REQUIRED IMPORTED_TARGET libjpeg)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebpdemux)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp>=6)
pkg_check_modules(librsvg REQUIRED IMPORTED_TARGET librsvg-2.0)
pkg_check_modules(ruby REQUIRED ruby-3.4)
pkg_check_modules(libsndfile REQUIRED IMPORTED_TARGET sndfile>=1.2)
pkg_check_modules(ncurses REQUIRED IMPORTED_TARGET ncursesw)
# Its file repeats the flags that it was linked with, which would turn our RUNPATH into an RPATH.
set_target_properties(PkgConfig::ncurses PROPERTIES INTERFACE_LINK_OPTIONS "")

# Makes the target `name` for a library that ships neither a CMake package nor a pkg-config file.
function(molt_find_library name library header)
    find_library(${library}_LIBRARY ${library} REQUIRED)
    find_path(${library}_INCLUDE_DIR ${header} ${ARGN} REQUIRED)
    add_library(${name} SHARED IMPORTED)
    set_target_properties(${name} PROPERTIES
        IMPORTED_LOCATION ${${library}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${${library}_INCLUDE_DIR})
endfunction()

molt_find_library(deps::wgpu wgpu_native webgpu.h)
set_target_properties(deps::wgpu PROPERTIES IMPORTED_NO_SONAME ON)
molt_find_library(deps::lua lua lua.hpp)
# Its pkg-config file also has the link flags that Ruby itself was built with.
molt_find_library(deps::ruby ruby ruby.h HINTS ${ruby_INCLUDE_DIRS})
set_target_properties(deps::ruby PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${ruby_INCLUDE_DIRS}")
molt_find_library(deps::gif gif gif_lib.h)
molt_find_library(deps::fluidsynth fluidsynth fluidsynth.h)

# Jolt's target picks its definitions by our build type, but the library is always its "Distribution" build.
find_package(Jolt REQUIRED CONFIG)
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER jolt_definitions EXCLUDE REGEX "CONFIG:|JPH_DISABLE_")
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
add_library(deps::jolt ALIAS Jolt::Jolt)
