#pragma once

#include "lua/vm.h"

namespace molt::world {
struct Link;
}

namespace molt::lua {

/// The calls that take a component of any kind, and the components that games define.
///
/// A game's kind is a plain table, and each of its components is a table with that as its metatable. So they
/// reload as any class does. Kinds are told apart by name.
class Components {
public:
    explicit Components(Vm& vm) : vm_(vm) {}

    /// Adds the call with this signature to the table on top of the stack. False if it isn't one of these.
    bool provide(std::string_view signature);
    /// Once the API is bound, notes which function makes each of the engine's kinds.
    void learn_kinds();

    // The calls that scripts make.
    int define(lua_State* L);
    int construct(lua_State* L);
    int add(lua_State* L);
    int get(lua_State* L);
    int require(lua_State* L);
    int remove(lua_State* L);
    int actors(lua_State* L);

private:
    /// The name of the kind that the value at `index` stands for, or "".
    [[nodiscard]] std::string_view kind_at(lua_State* L, int index) const;
    [[nodiscard]] std::string_view kind_argument(lua_State* L, int position) const;
    /// The engine's own component at `index`, if it is one.
    [[nodiscard]] world::Link native_at(lua_State* L, int index) const;
    /// The engine's components find those that they need by name, and would take a script's for one.
    void refuse_native_name(std::string_view name) const;
    void add_own(lua_State* L);
    void push(lua_State* L, world::Link component) const;

    Vm& vm_;
    std::vector<std::pair<const void*, std::string_view>> makers_;
    Anchor kinds_metatable_;
};

} // namespace molt::lua
