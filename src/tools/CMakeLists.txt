molt_layer(reference_page SOURCES reference_page.cpp USES core)
molt_embed(molt_reference_page reference_css reference.css)

molt_layer(tools
    SOURCES api_html.cpp api_json.cpp api_lua.cpp doctor.cpp game_location.cpp new_game.cpp shader_viewer.cpp
            viewer.cpp testing/goldens.cpp testing/report.cpp testing/runner.cpp
    USES api hosts lua reference_page runtime
    LINKS nlohmann_json::nlohmann_json)
molt_embed(molt_tools new_main_lua template/main.lua)
molt_embed(molt_tools new_test_lua template/tests/game.lua)
molt_embed(molt_tools new_luarc_json template/luarc.json)
target_sources(molt_tools PRIVATE model_viewer.cpp)
add_subdirectory(haxe)
add_subdirectory(pack)
add_subdirectory(rgss)
target_sources(molt_tools PRIVATE externs/by_hand.cpp externs/externs.cpp externs/members.cpp externs/names.cpp)
foreach(path Color Component Numbers bridge/Kinds bridge/Raw bridge/Results bridge/Stored bridge/Tweens bridge/Values)
    cmake_path(GET path FILENAME name)
    molt_embed(molt_tools haxe_${name} ${PROJECT_SOURCE_DIR}/haxe/src/molt/${path}.hx)
endforeach()
foreach(file Main.hx editor.hxml game.hxml settings.json)
    string(MAKE_C_IDENTIFIER new_${file} name)
    molt_embed(molt_tools ${name} template/haxe/${file})
endforeach()
molt_embed(molt_tools new_haxe_test_lua template/haxe/tests/game.lua)
