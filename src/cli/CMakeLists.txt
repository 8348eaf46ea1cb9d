if(EMSCRIPTEN)
    molt_layer(cli SOURCES browser_main.cpp USES hosts lua)
    return()
endif()

molt_layer(cli SOURCES flags.cpp play_options.cpp program.cpp USES hosts LINKS CLI11::CLI11)

add_executable(molt main.cpp play.cpp)
target_link_libraries(molt PRIVATE molt_cli molt_lua molt_tools CLI11::CLI11)
molt_set_options(molt)

# Ruby lives in a program of its own, so that other games pay nothing for it.
add_executable(molt-rgss rgss_main.cpp)
target_link_libraries(molt-rgss PRIVATE molt_cli molt_ruby molt_rgss_reference)
molt_set_options(molt-rgss)
