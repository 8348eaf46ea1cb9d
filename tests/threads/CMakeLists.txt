# Tests for ThreadSanitizer, which scripts/sanitize builds and runs. In other builds this is a target for the linters.
find_package(Catch2 3 REQUIRED CONFIG)
add_executable(threads_tests EXCLUDE_FROM_ALL threads_test.cpp)
target_include_directories(threads_tests PRIVATE ../unit)
target_link_libraries(threads_tests PRIVATE molt_audio molt_files molt_media Catch2::Catch2WithMain)
molt_set_options(threads_tests)

if(MOLT_THREADS_ONLY)
    # The upper layers would take minutes to compile. So it has just the files of theirs that it tests, and the
    # linker drops the functions in those that lead to the rest.
    set(borrowed draw/image_loader.cpp draw/images.cpp draw/sheet.cpp draw/vector_sheets.cpp
                 gpu/driver.cpp gpu/formats.cpp gpu/hang_guard.cpp gpu/owned.cpp lua/watchdog.cpp)
    list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/src/)
    molt_layer(borrowed SOURCES ${borrowed} USES files media LINKS deps::wgpu)
    target_precompile_headers(molt_borrowed REUSE_FROM molt_precompiled)
    target_link_libraries(threads_tests PRIVATE molt_borrowed)
    target_link_options(threads_tests PRIVATE LINKER:--gc-sections)
endif()
