# `cmake --install` and `cpack` make a tree that runs from anywhere, without the checkout or the environment:
#   bin/molt, lib/molt/ (modules, slangc, the fallback driver, libraries), share/molt/ (licences, examples).

install(TARGETS molt RUNTIME DESTINATION bin)
install(TARGETS molt_svg molt_glsl molt_physics molt_sound LIBRARY DESTINATION lib/molt)
install(TARGETS molt_models RUNTIME DESTINATION lib/molt)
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
    install(CODE "
        message(STATUS \"Bundling libraries from ${environment}\")
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
            \"${environment}/bin/python\" -I \"${PROJECT_SOURCE_DIR}/scripts/lib/bundle.py\"
            --environment \"${environment}\"
            --tree \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\"
            --programs $<TARGET_FILE_NAME:molt>
            --modules $<TARGET_FILE_NAME:molt_svg> $<TARGET_FILE_NAME:molt_glsl> $<TARGET_FILE_NAME:molt_models>
                      $<TARGET_FILE_NAME:molt_physics> $<TARGET_FILE_NAME:molt_sound>)")
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
string(TOLOWER "molt-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
include(CPack)
