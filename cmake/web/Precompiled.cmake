# Parsing the standard library is half of what a file takes to compile, so that is done once.
#
# Not with target_precompile_headers: what that makes holds the checkout's path, so clones couldn't share a ccache.

# molt_precompile(name TEXT code) makes a precompiled header, as the target `name`. Give that the flags of its users.
function(molt_precompile name text)
    string(SHA256 key "${text}")
    string(SUBSTRING ${key} 0 12 key)
    set(source ${MOLT_WEB_CACHE}/precompiled/${key}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "${text}" @ONLY)
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
    target_compile_options(${name} PRIVATE
        "SHELL:-x c++-header" "SHELL:-Xclang -fno-pch-timestamp" -fpch-instantiate-templates)
    # Files wait for a custom target before they compile, but not for a library.
    add_custom_target(${name}_ready DEPENDS $<TARGET_OBJECTS:${name}>)
endfunction()

function(molt_use_precompiled target name)
    add_dependencies(${target} ${name}_ready)
    target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include-pch \"$<TARGET_OBJECTS:${name}>\">")
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/../StandardHeaders.cmake)
set(common_headers ${MOLT_STANDARD_HEADERS}
    glm/gtc/quaternion.hpp glm/mat4x4.hpp glm/vec2.hpp glm/vec3.hpp glm/vec4.hpp)
list(TRANSFORM common_headers REPLACE ".+" "#include <\\0>\n")
string(CONCAT includes ${common_headers})
molt_precompile(molt_precompiled "#define GLM_FORCE_DEPTH_ZERO_TO_ONE // as core/math.h does\n${includes}")
target_link_libraries(molt_precompiled PRIVATE glm::glm-header-only)
