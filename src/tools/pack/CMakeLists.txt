find_package(ZLIB REQUIRED GLOBAL)
target_sources(molt_tools PRIVATE
    archives.cpp browser_media.cpp game_files.cpp game_zip.cpp interruption.cpp kit.cpp letter_case.cpp needs.cpp
    output.cpp pack.cpp site.cpp site_page.cpp web_kit.cpp)
target_link_libraries(molt_tools PRIVATE PkgConfig::libzip SDL3::SDL3 ZLIB::ZLIB)
