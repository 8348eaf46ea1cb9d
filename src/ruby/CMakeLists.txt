file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
molt_layer(ruby SOURCES ${sources} USES rgss LINKS deps::ruby)
if(NOT MSVC)
    # It has hundreds of calls, and WebGPU takes longer over any of them than its glue does.
    set_property(SOURCE bind/gpu.cpp APPEND PROPERTY COMPILE_OPTIONS -O0 -D_GLIBCXX_NO_ASSERTIONS)
endif()
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=address")
    # Ruby leaves these files' frames by a jump that the sanitizer can't see, so their guards would stay behind.
    set_target_properties(molt_ruby PROPERTIES COMPILE_FLAGS "-mllvm -asan-stack=0")
endif()

# The Ruby half is compiled in, as a table from each file's name to its text.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lib lib/*.rb)
foreach(script ${scripts})
    string(MAKE_C_IDENTIFIER ruby_${script} name)
    molt_embed(molt_ruby ${name} lib/${script})
    string(APPEND declarations "std::string_view ${name}();\n")
    string(APPEND cases "    if (path == \"${script}\") return ${name}();\n")
endforeach()
file(CONFIGURE OUTPUT embedded_library.cpp CONTENT [[
#include <string_view>
namespace molt::embedded {
@declarations@
std::string_view ruby_library(std::string_view path) {
@cases@
    return {};
}
}
]])
target_sources(molt_ruby PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_library.cpp)
