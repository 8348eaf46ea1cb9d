# Makes the libraries that the web build uses, under the names that ../Dependencies.cmake gives them.

include(${PROJECT_BINARY_DIR}/sources.cmake) # scripts/build-web writes it

set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # a layer compiles without waiting for those below it

# Paths stay out of the objects, so that clones share one ccache and an engine names no user's folders.
add_compile_options("-ffile-prefix-map=${PROJECT_SOURCE_DIR}=." -ffile-prefix-map=${MOLT_WEB_CACHE}=.)
# Replays count on arithmetic that rounds as the native build's does.
add_compile_options(-ffp-contract=off)

# Libraries that are only headers are the native environment's. Links to them keep its other headers out of sight.
cmake_path(GET MOLT_ENVIRONMENT FILENAME environment_name)
set(headers ${MOLT_WEB_CACHE}/headers-${environment_name})
file(MAKE_DIRECTORY ${headers})
foreach(folder glm nlohmann)
    if(NOT EXISTS ${headers}/${folder})
        file(CREATE_LINK ${MOLT_ENVIRONMENT}/include/${folder} ${headers}/${folder} SYMBOLIC)
    endif()
endforeach()
foreach(target glm::glm-header-only nlohmann_json::nlohmann_json)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${headers})
endforeach()

# molt_library_from_source(name AS alias SOURCES ... [INCLUDE folders] [DEFINE macros] [OPTIONS flags] [LINKS targets])
# compiles a library of web/sources.toml. Relative paths start at its source. Its users get INCLUDE and LINKS.
function(molt_library_from_source name)
    cmake_parse_arguments(ARG "" AS "SOURCES;INCLUDE;DEFINE;OPTIONS;LINKS" ${ARGN})
    list(TRANSFORM ARG_SOURCES PREPEND ${${name}_SOURCE}/ REGEX "^[^/]")
    list(TRANSFORM ARG_INCLUDE PREPEND ${${name}_SOURCE}/ REGEX "^[^/]")
    add_library(web_${name} STATIC EXCLUDE_FROM_ALL ${ARG_SOURCES})
    add_library(${ARG_AS} ALIAS web_${name})
    target_include_directories(web_${name} SYSTEM PUBLIC ${ARG_INCLUDE})
    target_compile_definitions(web_${name} PRIVATE ${ARG_DEFINE})
    target_compile_options(web_${name} PRIVATE -w ${ARG_OPTIONS})
    target_link_libraries(web_${name} PUBLIC ${ARG_LINKS})
endfunction()

file(GLOB libraries CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/libraries/*.cmake)
foreach(library ${libraries})
    include(${library})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/Precompiled.cmake)
