file(GLOB bound CONFIGURE_DEPENDS bind/*.cpp)
molt_layer(lua
    SOURCES ${bound} allocator.cpp app.cpp bindings.cpp boxes.cpp collector.cpp compile.cpp components.cpp convert.cpp
            convert_objects.cpp convert_tables.cpp errors.cpp game_table.cpp json.cpp kept.cpp lua_game.cpp modules.cpp
            generated.cpp hints.cpp layout.cpp pacer.cpp survey.cpp tasks.cpp tokens.cpp vm.cpp watchdog.cpp
            watches.cpp zones.cpp
            library/base.cpp library/finalizers.cpp library/repeatable.cpp library/sandbox.cpp library/sort.cpp
            reload/bytecode.cpp reload/fingerprint.cpp reload/heap.cpp reload/matching.cpp reload/merge.cpp
            reload/outer_slots.cpp reload/outline.cpp
            reload/pairing.cpp reload/recorder.cpp reload/reloader.cpp reload/snapshot.cpp reload/sources.cpp
            reload/shapes.cpp reload/swap.cpp reload/version.cpp
            save/decode.cpp save/encode.cpp save/saves.cpp
            testing/checks.cpp testing/compare.cpp testing/file_locals.cpp testing/outline.cpp testing/tester.cpp
    USES api runtime
    LINKS deps::lua
    NATIVE_LINKS Threads::Threads)
molt_clear_inline(bind/gpu.cpp)
set_property(SOURCE app.cpp PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include)
