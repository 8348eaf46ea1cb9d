#pragma once

#include "lua/compile.h"
#include "lua/library/repeatable.h"
#include "lua/library/sandbox.h"
#include "lua/reload/reloader.h"

namespace molt::lua {

/// Runs a game's files: main.lua, `require`, `dofile` and data files. While watching, it tells the
/// reloader what each of them does.
class Modules {
public:
    /// `reloader` is null if nothing will be reloaded.
    Modules(Vm& vm, Repeatable& repeatable, Sandbox& sandbox, Reloader* reloader);
    ~Modules();

    void load_main(const std::string& path);
    /// Pushes what the main file returned.
    static void push_main(lua_State* L);

    /// Pushes one of the game's scripts as a function.
    void push_chunk(lua_State* L, const std::string& path);
    /// How it is compiled when there is no reloader.
    std::function<void(lua_State* L, const std::string& path, const std::string& text)> compile_script =
        compile;

    // The calls that scripts make.
    int data(lua_State* L);
    int once(lua_State* L);

private:
    int require(lua_State* L);
    int search_game(lua_State* L);
    int search_c_modules(lua_State* L);
    int run_module(lua_State* L);
    int loadfile(lua_State* L);
    int dofile(lua_State* L);
    int print(lua_State* L);

    void run_unit(lua_State* L, const std::string& name, bool sealed, const Reloader::Body& body);
    void load_module(lua_State* L, const std::string& name);
    void load_left_behind(lua_State* L);
    void push_loader(lua_State* L, const std::string& name);
    void load_data(lua_State* L, const std::string& path);
    void push_script(lua_State* L, std::string_view path);
    void run_top_level(lua_State* L, const std::string& path, int arguments);
    void note_use(std::string_view path);
    std::string_view source_of(std::string_view path);

    Vm& vm_;
    Repeatable& repeatable_;
    Sandbox& sandbox_;
    Reloader* reloader_;
    std::vector<std::string> running_;              ///< The files whose top levels are, the innermost last.
    StringMap<std::string> module_paths_;           ///< By module name.
    std::map<std::string, std::string> data_paths_; ///< That top levels have asked for, by their spelling.
    StringMap<std::string> unwatched_texts_;
    Anchor package_, c_searcher_;
};

} // namespace molt::lua
