cmake_minimum_required(VERSION 3.28)
project(molt VERSION 0.1.0 DESCRIPTION "A game engine: edit a running game and it carries on" LANGUAGES C CXX)

option(MOLT_TESTS "Build the unit tests" OFF)
option(MOLT_THREADS_ONLY "Build no more than tests/threads needs" OFF)
option(MOLT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The build tree is laid out like an installation, so that molt finds its modules the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/molt)

include(cmake/Targets.cmake)

if(EMSCRIPTEN)
    include(cmake/web/Dependencies.cmake)
    foreach(folder core files media input gpu audio draw world runtime api hosts lua cli)
        add_subdirectory(src/${folder})
    endforeach()
    include(cmake/web/Size.cmake)
    include(cmake/web/Engines.cmake)
    return()
endif()

include(cmake/Dependencies.cmake)

# In dependency order; docs/architecture.md says what each folder is for.
foreach(folder core files media input gpu audio draw world runtime api rgss hosts lua ruby tools embed cli)
    add_subdirectory(src/${folder})
endforeach()

include(cmake/Precompiled.cmake)
include(cmake/Install.cmake)

if(MOLT_TESTS)
    enable_testing()
    add_subdirectory(tests/unit)
    add_subdirectory(bench/bare)
    add_subdirectory(tests/fuzz)
    add_subdirectory(tests/threads)

    # The tests build these against an installation. They are targets here for the linters.
    foreach(source examples/embed/scripted.cpp examples/embed/native.cpp tests/embed/trials.cpp)
        cmake_path(GET source STEM name)
        add_executable(embed_${name} EXCLUDE_FROM_ALL ${source})
        target_link_libraries(embed_${name} PRIVATE molt::molt)
        molt_set_options(embed_${name})
    endforeach()
endif()
