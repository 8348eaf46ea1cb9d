# `cmake --install` and `cpack` make a tree that runs from anywhere, without the checkout or the environment:
#   bin/molt, lib/molt/ (modules, slangc, the fallback driver, libraries), share/molt/ (licences, examples).

set(modules molt_svg molt_glsl molt_models molt_physics molt_sound)

install(TARGETS molt RUNTIME DESTINATION bin)
install(TARGETS ${modules} LIBRARY DESTINATION lib/molt RUNTIME DESTINATION lib/molt)
install(FILES LICENSE THIRD_PARTY.md DESTINATION share/molt)
install(DIRECTORY examples DESTINATION share/molt)

if(LINUX)
    # RUNPATH, not the compiler's RPATH, which would also pick the libraries of the user's GPU driver.
    target_link_options(molt PRIVATE LINKER:--enable-new-dtags)

    set(MOLT_DRIVER_PATH ./libvulkan_lvp.so)
    configure_file(src/gpu/lavapipe.json.in install/lavapipe.json @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/install/lavapipe.json DESTINATION lib/molt)

    cmake_path(GET wgpu_native_LIBRARY PARENT_PATH environment)
    cmake_path(GET environment PARENT_PATH environment)
    list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE module_files)
    set(bundle ${environment}/bin/python -I ${PROJECT_SOURCE_DIR}/scripts/lib/bundle.py
        --environment ${environment} --strip ${CMAKE_STRIP} --program $<TARGET_FILE:molt> --modules ${module_files})
    list(JOIN bundle "\" \"" quoted_bundle)
    install(CODE "
        message(STATUS \"Bundling libraries from ${environment}\")
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
            \"${quoted_bundle}\" --installed --tree \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")")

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
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
string(TOLOWER "molt-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
include(CPack)
