# Only a game with rigid bodies loads Jolt, and so only it needs AVX2.
set(sources jolt/body.cpp jolt/joint.cpp jolt/simulation.cpp jolt/solid.cpp)
if(EMSCRIPTEN)
    add_library(molt_physics STATIC ${sources})
else()
    add_library(molt_physics MODULE ${sources})
    add_dependencies(molt_world molt_physics)
endif()
target_link_libraries(molt_physics PRIVATE deps::jolt glm::glm-header-only)
set_target_properties(molt_physics PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
molt_set_options(molt_physics)
if(NOT MSVC)
    # Jolt's own classes have no type information for UBSan to check.
    target_compile_options(molt_physics PRIVATE -fno-sanitize=vptr)
endif()

set_property(SOURCE solver.cpp TARGET_DIRECTORY molt_world
    PROPERTY COMPILE_DEFINITIONS MOLT_PHYSICS_MODULE="$<TARGET_FILE_NAME:molt_physics>")
