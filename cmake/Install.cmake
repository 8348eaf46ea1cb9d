# `cmake --install` and `cpack` make a tree that runs from anywhere, without the checkout or the environment:
#   bin/molt and molt-rgss, lib/molt/ (modules, slangc, Ruby, the fallback driver, libraries), share/molt/ (manual, licences, examples),
#   and for embedding, include/molt/, lib/libmolt.so and lib/cmake/molt/.

set(modules molt_svg molt_glsl molt_models molt_physics molt_sound)

install(TARGETS molt molt-rgss RUNTIME DESTINATION bin)
install(TARGETS ${modules} molt_midi LIBRARY DESTINATION lib/molt RUNTIME DESTINATION lib/molt)
install(FILES README.md LICENSE THIRD_PARTY.md DESTINATION share/molt)
install(DIRECTORY docs examples haxe DESTINATION share/molt)
# The web kit is there only if scripts/build-web has been run.
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/molt/web DESTINATION lib/molt OPTIONAL)

include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/install/molt-config)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6
    OUTPUT_VARIABLE libstdcxx OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
get_filename_component(libstdcxx "${libstdcxx}" REALPATH)
string(REGEX MATCH "6[.0-9]*$" libstdcxx_version "${libstdcxx}")
configure_file(cmake/molt-config.cmake.in ${package}.cmake @ONLY)
write_basic_package_version_file(${package}-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS molt_library EXPORT molt-targets LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/molt DESTINATION include)
install(EXPORT molt-targets NAMESPACE molt:: DESTINATION lib/cmake/molt)
install(FILES ${package}.cmake ${package}-version.cmake DESTINATION lib/cmake/molt)

if(LINUX)
    # RUNPATH, not the compiler's RPATH, which would also pick the libraries of the user's GPU driver.
    foreach(target molt molt-rgss molt_library)
        target_link_options(${target} PRIVATE LINKER:--enable-new-dtags)
    endforeach()

    set(MOLT_DRIVER_PATH ./libvulkan_lvp.so)
    configure_file(src/gpu/lavapipe.json.in install/lavapipe.json @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/install/lavapipe.json DESTINATION lib/molt)

    cmake_path(GET wgpu_native_LIBRARY PARENT_PATH environment)
    cmake_path(GET environment PARENT_PATH environment)
    list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE module_files)
    set(bundle ${environment}/bin/python -I ${PROJECT_SOURCE_DIR}/scripts/lib/bundle.py
        --environment ${environment} --strip ${CMAKE_STRIP} --program $<TARGET_FILE:molt> --modules ${module_files})
    list(JOIN bundle "\" \"" quoted_bundle)
    # MIDI is only for RPG Maker games, so it is one more module here and not in the kit.
    install(CODE "
        message(STATUS \"Bundling libraries from ${environment}\")
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
            \"${quoted_bundle}\" \"$<TARGET_FILE:molt_midi>\" --installed
            --library \"$<TARGET_FILE:molt_library>\" --rgss \"$<TARGET_FILE:molt-rgss>\"
            --tree \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")")

    # `molt pack` copies from an installation. In the build tree, kit/ stands in for one.
    set(kit ${PROJECT_BINARY_DIR}/kit)
    configure_file(src/gpu/lavapipe.json.in ${kit}/lib/molt/lavapipe.json @ONLY)
    configure_file(LICENSE ${kit}/share/molt/LICENSE COPYONLY)
    add_custom_command(OUTPUT ${kit}/lib/molt/parts.json
        COMMAND ${bundle} --tree ${kit}
        DEPENDS molt ${modules} scripts/lib/bundle.py
        COMMENT "Gathering what `molt pack` copies"
        VERBATIM)
    add_custom_target(kit ALL DEPENDS ${kit}/lib/molt/parts.json)
    add_dependencies(kit molt_library molt-rgss) # so that what scripts/build makes can be installed
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
string(TOLOWER "molt-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
include(CPack)
