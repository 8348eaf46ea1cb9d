add_executable(molt main.cpp play.cpp)
target_link_libraries(molt PRIVATE molt_hosts molt_lua molt_tools CLI11::CLI11)
molt_set_options(molt)
