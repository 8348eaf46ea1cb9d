#pragma once

#include "core/function_ref.h"
#include "lua/vm.h"

#include <cstdio>
#include <map>
#include <set>

namespace molt::lua {

/// Keeps a script's io and os within the game: it reads the game's files, writes only in its data folder,
/// and reaches further only with the setting `unsafe`.
class Sandbox {
public:
    explicit Sandbox(Vm& vm);

    /// Takes `unsafe` and `id`. It must come before any script runs.
    void configure(const Settings& settings);

    /// Throws unless the game has asked for unsafe calls.
    void require_unsafe() const;

    /// A file that the game has written, if there is one at `path`.
    /// A top level sees it as it was the first time, since saving a game is no edit.
    [[nodiscard]] std::optional<std::string> read_saved(std::string_view path);

    /// Runs `reload`. Unless it applies an edit that chooses another, io's default files stay the game's.
    void keeping_default_files(FunctionRef<void()> reload);

private:
    struct DefaultFile {
        const char* slot; ///< In the registry.
        const char* mode;
        lua_CFunction choose = nullptr;
        bool edited = false; ///< Whether the last choice was other than a top level's repeat.
    };

    /// Opens the first argument, and pushes and counts what io.open returns.
    int push_file(lua_State* L, const char* mode);
    /// Replaces a first argument that is a path by the open file.
    void open_argument(lua_State* L, const char* mode);
    [[nodiscard]] std::FILE* open_stream(lua_State* L, const std::string& key, const char* mode);
    /// The real path of a file to write to.
    [[nodiscard]] std::string where(std::string_view path, bool replacing) const;
    /// Whether a reload is running a top level that has done `deed` before, and so mustn't again.
    bool done_before(const std::string& deed);
    /// The same, for opening or choosing a file, which a failed reload or an edit can take back.
    bool declared_before(std::string_view key);
    void gate(lua_State* L, std::string_view library, const char* name);

    int open(lua_State* L);
    int lines(lua_State* L);
    int tmpfile(lua_State* L);
    int popen(lua_State* L);
    int choose(lua_State* L, DefaultFile& file);
    int input(lua_State* L) { return choose(L, input_); }
    int output(lua_State* L) { return choose(L, output_); }
    int remove(lua_State* L);
    int rename(lua_State* L);
    int exit(lua_State* L);
    int setlocale(lua_State* L);

    Vm& vm_;
    bool unsafe_ = false;
    std::set<std::string> deeds_;
    std::map<std::string, std::optional<std::string>> first_reads_;
    lua_CFunction io_lines_ = nullptr, io_tmpfile_ = nullptr, io_popen_ = nullptr, os_setlocale_ = nullptr;
    DefaultFile input_{"_IO_input", "r"}, output_{"_IO_output", "w"};
};

} // namespace molt::lua
