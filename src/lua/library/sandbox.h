#pragma once

#include "files/data_folder.h"
#include "lua/vm.h"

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
    [[nodiscard]] std::optional<std::string> read_saved(std::string_view path) const;

private:
    /// Opens the first argument, and pushes and counts what io.open returns.
    int push_file(lua_State* L, const char* mode);
    /// Replaces a first argument that is a path by the open file.
    void open_argument(lua_State* L, const char* mode);
    void gate(lua_State* L, std::string_view library, const char* name);

    int open(lua_State* L);
    int lines(lua_State* L);
    int input(lua_State* L);
    int output(lua_State* L);
    int remove(lua_State* L);
    int rename(lua_State* L);
    int exit(lua_State* L);
    int setlocale(lua_State* L);

    Vm& vm_;
    bool unsafe_ = false;
    DataFolder data_{""};
    lua_CFunction io_lines_ = nullptr, io_input_ = nullptr, io_output_ = nullptr, os_setlocale_ = nullptr;
};

} // namespace molt::lua
