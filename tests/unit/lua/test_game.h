#pragma once

#include "files/disk.h"
#include "hosts/hosts.h"
#include "lua/lua_game.h"
#include "runtime/engine.h"

#include <cstdlib>

/// A headless engine that runs `source` as its main.lua.
class TestGame {
public:
    explicit TestGame(std::string_view source) {
        std::string name = (std::filesystem::temp_directory_path() / "molt-XXXXXX").string();
        folder_ = mkdtemp(name.data());
        write("main.lua", source);
        engine = std::make_unique<molt::Engine>(molt::EngineOptions{
            .files = folder_,
            .make_game = [](molt::Engine& owner) { return molt::lua::make_game(owner, "main.lua", "test"); },
            .make_host =
                [](molt::HostKind, const molt::Settings& settings) {
                    return molt::make_headless_host({}, settings);
                },
            .host = molt::HostKind::Headless});
    }
    ~TestGame() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }
    TestGame(const TestGame&) = delete;
    TestGame& operator=(const TestGame&) = delete;

    void write(const std::string& name, std::string_view bytes) const {
        molt::write_file(folder_ / name, bytes);
    }

    void step(int frames) const {
        for (int i = 0; i < frames; ++i) engine->frame(0);
    }

    std::unique_ptr<molt::Engine> engine;

private:
    std::filesystem::path folder_;
};
