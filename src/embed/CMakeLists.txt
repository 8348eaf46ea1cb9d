add_library(molt_library SHARED engine.cpp functions.cpp services.cpp state.cpp)
add_library(molt::molt ALIAS molt_library)
target_link_libraries(molt_library PRIVATE molt_hosts molt_lua molt_tools)
target_include_directories(molt_library PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(molt_library INTERFACE cxx_std_20)
molt_set_options(molt_library)

# The structs of include/molt/ may grow in a minor version, so that is a part of the library's name.
set_target_properties(molt_library PROPERTIES
    OUTPUT_NAME molt EXPORT_NAME molt DEFINE_SYMBOL MOLT_EXPORTS
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

if(LINUX)
    # nodelete: the watchdog's signal handler has to stay in memory.
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(molt_library PRIVATE "LINKER:--version-script=${exports}" LINKER:-z,defs LINKER:-z,nodelete)
    set_target_properties(molt_library PROPERTIES LINK_DEPENDS ${exports})
endif()
