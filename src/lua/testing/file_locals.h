#pragma once

#include "lua/vm.h"

#include <map>

namespace molt::lua {

/// Keeps scripts' file-level locals within a test's reach, by the probes that live reload uses.
class FileLocals {
public:
    /// Like `compile`, for a script whose locals are to be kept once it has run.
    void push_chunk(lua_State* L, const std::string& path, const std::string& text);
    /// Pushes a table whose fields are the locals of `path`. Throws unless that file has run.
    void push_view(lua_State* L, const std::string& path);

private:
    /// The upvalue of a probe.
    struct Local {
        Anchor probe;
        int upvalue = 0;
    };

    /// The locals of one file, by name. Of several with one name, the last.
    struct File {
        std::string path;
        std::map<std::string, Local, std::less<>> locals;
        bool has_run = false;

        int keep(lua_State* L);
        int get(lua_State* L) const;
        int set(lua_State* L) const;
        /// Pushes the probe for the name at index 2, and returns its upvalue's number.
        int push_probe(lua_State* L) const;
    };

    std::map<std::string, File> files_;
};

} // namespace molt::lua
