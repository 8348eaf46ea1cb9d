molt_layer(core
    SOURCES apart.cpp api.cpp color.cpp error.cpp from_chars.cpp install.cpp jobs.cpp log.cpp memory.cpp module.cpp
            profiler.cpp random.cpp suggest.cpp trace_file.cpp utf8.cpp vector_type.cpp
    NATIVE_LINKS SDL3::SDL3 Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(molt_core PUBLIC glm::glm-header-only)
target_compile_definitions(molt_core PRIVATE MOLT_VERSION="${PROJECT_VERSION}")
