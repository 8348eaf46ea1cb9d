# The reference of RGSS, which only molt-rgss links.
molt_layer(rgss_reference
    SOURCES declared.cpp for_people.cpp json.cpp listing.cpp reference.cpp signature.cpp written_in_ruby.cpp
    USES reference_page rgss
    LINKS nlohmann_json::nlohmann_json SDL3::SDL3)
if(NOT MSVC)
    # It runs only for `molt api --rgss`, and every edit to the API rebuilds a part of it. Assertions would name the
    # build machine's paths.
    target_compile_options(molt_rgss_reference PRIVATE -O0 -D_GLIBCXX_NO_ASSERTIONS)
endif()

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/rgss/api/*.h)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
string(CONCAT includes ${headers})
file(CONFIGURE OUTPUT rgss_declarations.h CONTENT "#pragma once\n@includes@" @ONLY)
target_include_directories(molt_rgss_reference PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
