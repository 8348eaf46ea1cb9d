find_package(Catch2 3 REQUIRED CONFIG)

# molt_unit_tests(folder libraries...) builds the tests in `folder` as build/tests/<folder>_tests.
function(molt_unit_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE ${ARGN} Catch2::Catch2WithMain)
    molt_set_options(${folder}_tests)
    add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

molt_unit_tests(core molt_core)
molt_unit_tests(files molt_files PkgConfig::libzip)
molt_unit_tests(media molt_media PkgConfig::libpng PkgConfig::libjpeg deps::gif)
molt_unit_tests(text molt_draw)
