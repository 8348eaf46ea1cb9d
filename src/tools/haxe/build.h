#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace molt {
class Engine;
class Log;
} // namespace molt

namespace molt::tools::haxe {

/// Where a Haxe game's Lua is among its files, both while it is being made and in a pack.
inline constexpr std::string_view compiled_path = ".molt/game.lua";

/// Keeps a Haxe game's Lua up to date, in a folder of its own that is laid over the game's. The engine sees
/// only a script that is saved again, and a compile error as an error in that script.
class Build {
public:
    /// Throws if there is no compiler.
    explicit Build(std::filesystem::path hxml);
    ~Build();

    /// Adds the Lua to the engine's files. The first call compiles it. If the engine is watching, a thread
    /// then does so again at every save.
    void mount(Engine& engine);

    /// Compiles once, and returns the Lua. Throws for a compile error.
    [[nodiscard]] std::string compile(const Log& log);

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

} // namespace molt::tools::haxe
