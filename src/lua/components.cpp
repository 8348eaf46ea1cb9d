#include "lua/components.h"

#include "api/colliders.h"
#include "lua/arguments.h"
#include "lua/library/finalizers.h"
#include "world/actors/behaviours.h"

namespace molt::lua {
namespace {

using Self = api::Ref<world::Actor>;
using world::Link;

/// The field of a game's kind that has its name. Lua's own messages use it too.
constexpr const char* name_field = "__name";
constexpr int deepest_inheritance = 16;

/// Replaces the table on top of the stack with its field, own or inherited, and runs no metamethod.
int inherited_field(lua_State* L, const char* name) {
    for (int depth = 0; depth < deepest_inheritance; ++depth) {
        const int type = raw_field(L, -1, name);
        if (type != LUA_TNIL) {
            lua_remove(L, -2);
            return type;
        }
        lua_pop(L, 1);
        const int base = luaL_getmetafield(L, -1, "__index");
        if (base != LUA_TNIL) lua_remove(L, -2);
        if (base != LUA_TTABLE) break;
    }
    lua_pop(L, 1);
    lua_pushnil(L);
    return LUA_TNIL;
}

class Instance final : public world::Behaviour::Script {
public:
    /// Pops the component's table.
    explicit Instance(lua_State* L) : table(L) {}

    void init() const override { call("init"); }
    void update(double dt) const override { call("update", dt); }
    void draw() const override { call("draw"); }
    void removed() const override { call("removed"); }
    void touched(const char* method, Handle<world::Actor> other,
                 const world::Contact& contact) const override {
        call(method, other, contact);
    }

    [[nodiscard]] std::optional<double> z_index() const override {
        lua_State* L = table.vm().running();
        const StackGuard guard(L);
        table.push(L);
        if (inherited_field(L, "draw") == LUA_TNIL) return std::nullopt;
        table.push(L);
        if (inherited_field(L, "z_index") == LUA_TNIL) return 0;
        if (lua_type(L, -1) != LUA_TNUMBER || !std::isfinite(lua_tonumber(L, -1)))
            fail("a component's z_index must be a finite number, not {}", describe(L, -1));
        return lua_tonumber(L, -1);
    }

    Anchor table;

private:
    void call(const char* method, auto... arguments) const {
        Vm& vm = table.vm();
        lua_State* L = vm.running();
        make_room(L);
        const StackGuard guard(L);
        table.push(L);
        const int type = inherited_field(L, method);
        if (type == LUA_TNIL) return;
        if (type != LUA_TFUNCTION) {
            const std::string found = describe(L, -1);
            table.push(L);
            fail("{}.{} is a callback, but has been set to {}; keep that under another name",
                 inherited_field(L, name_field) == LUA_TSTRING ? view(L, -1) : "a component", method, found);
        }
        table.push(L);
        (push_value(L, arguments), ...);
        vm.call(L, 1 + sizeof...(arguments), 0);
    }
};

/// Copies the fields of the table at `from`, if there is one, into that on top of the stack.
void copy_fields(lua_State* L, int from, int position) {
    if (lua_isnil(L, from)) return;
    if (!lua_istable(L, from)) throw BadArgument{position, fmt("must be a table, not {}", describe(L, from))};
    for (lua_pushnil(L); lua_next(L, from);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
}

/// Sets a field of the table at the absolute `index` to the value on top of the stack, and pops that.
void set_raw(lua_State* L, int index, std::string_view name) {
    push(L, name);
    lua_insert(L, -2);
    lua_rawset(L, index);
}

} // namespace

bool Components::provide(std::string_view signature) {
    lua_State* L = vm_.state();
    const std::string_view name = api::Names(signature).call;
    if (name == "world.component")
        set_method<&Components::define>(L, signature, *this);
    else if (name == "world.actors")
        set_method<&Components::actors>(L, signature, *this);
    else if (name == "Actor:add")
        set_method<&Components::add>(L, signature, *this);
    else if (name == "Actor:get")
        set_method<&Components::get>(L, signature, *this);
    else if (name == "Actor:require")
        set_method<&Components::require>(L, signature, *this);
    else if (name == "Actor:remove")
        set_method<&Components::remove>(L, signature, *this);
    else
        return false;
    return true;
}

void Components::learn_kinds() {
    lua_State* L = vm_.state();
    const StackGuard guard(L);
    lua_getglobal(L, "molt");
    lua_getfield(L, -1, "world");
    const world::Stage& stage = vm_.engine().stage();
    for (const world::Store* store : stage.actors.stores()) {
        if (store == stage.behaviours) continue;
        raw_field(L, -1, store->kind(0));
        makers_.emplace_back(lua_topointer(L, -1), store->kind(0));
        luaL_ref(L, LUA_REGISTRYINDEX); // for ever, so that no later function has its address
    }
    lua_newtable(L);
    push_method<&Components::construct>(L, "component(kind, fields)", *this);
    lua_setfield(L, -2, "__call");
    kinds_metatable_ = Anchor(L);
}

std::string_view Components::kind_at(lua_State* L, int index) const {
    switch (lua_type(L, index)) {
    case LUA_TSTRING: return view(L, index);
    case LUA_TFUNCTION: {
        const auto found =
            std::ranges::find(makers_, lua_topointer(L, index), [](auto& maker) { return maker.first; });
        return found == makers_.end() ? "" : found->second;
    }
    case LUA_TTABLE: {
        const StackGuard guard(L); // the table keeps the string
        return raw_field(L, index, name_field) == LUA_TSTRING ? view(L, -1) : "";
    }
    default: return "";
    }
}

std::string_view Components::kind_argument(lua_State* L, int position) const {
    const std::string_view kind = kind_at(L, position);
    if (kind.empty())
        throw BadArgument{position,
                          fmt("must be a kind of component, such as world.Transform, or its name, not {}",
                              describe(L, position))};
    refuse_extra_arguments(L, position, lua_gettop(L));
    return kind;
}

Link Components::native_at(lua_State* L, int index) const {
    for (const world::Store* store : vm_.engine().stage().actors.stores()) {
        const ObjectBox* box = ObjectBox::at(L, index, store->tag());
        if (!box) continue;
        if (!store->exists(box->handle)) throw BadArgument{index, "has been freed"};
        return {store->id(), box->handle.index};
    }
    return {};
}

void Components::push(lua_State* L, Link component) const {
    const world::Stage& stage = vm_.engine().stage();
    if (!component) {
        lua_pushnil(L);
        return;
    }
    const world::Store& store = stage.actors.store_of(component);
    if (&store == stage.behaviours)
        static_cast<const Instance&>(*(*stage.behaviours)[component.index].script).table.push(L);
    else
        push_held(L, store.tag(), store.any_handle(component.index), store.component(component.index).holds);
}

void Components::refuse_native_name(std::string_view name) const {
    if (std::ranges::any_of(makers_, [&](const auto& maker) { return maker.second == name; }))
        fail("\"{}\" is one of the engine's own kinds; choose another name", name);
}

int Components::define(lua_State* L) {
    const auto name = argument<std::string_view>(L, 1);
    refuse_extra_arguments(L, 2, lua_gettop(L));
    if (name.empty()) throw BadArgument{1, "can't be empty"};
    refuse_native_name(name);
    lua_settop(L, 2);
    lua_newtable(L);
    copy_fields(L, 2, 2);
    lua_pushvalue(L, 1);
    set_raw(L, 3, name_field);
    lua_pushvalue(L, 3);
    set_raw(L, 3, "__index");
    kinds_metatable_.push(L);
    set_script_metatable(L, 3);
    return 1;
}

int Components::construct(lua_State* L) {
    if (!lua_istable(L, 1)) throw BadArgument{1, "must be a kind from world.component"};
    refuse_extra_arguments(L, 2, lua_gettop(L));
    lua_settop(L, 2);
    lua_newtable(L);
    copy_fields(L, 2, 2);
    lua_pushvalue(L, 1);
    set_script_metatable(L, -2);
    return 1;
}

void Components::add_own(lua_State* L) {
    const auto self = argument<Self>(L, 1);
    world::Behaviour behaviour;
    if (lua_istable(L, 2) && lua_getmetatable(L, 2)) behaviour.kind = kind_at(L, -1);
    if (behaviour.kind.empty()) {
        const std::string_view kind = lua_type(L, 2) == LUA_TSTRING ? "" : kind_at(L, 2);
        throw BadArgument{2, kind.empty() ? fmt("must be a component, not {}", describe(L, 2))
                                          : fmt("is the kind itself; call it to make one, as in {}()", kind)};
    }
    refuse_native_name(behaviour.kind);
    if (raw_field(L, 2, "actor") != LUA_TNIL)
        fail("that {} is on an actor already; make a new one for each", behaviour.kind);

    lua_pushvalue(L, 2);
    if (const int type = inherited_field(L, "needs"); type != LUA_TNIL) {
        const int list = lua_gettop(L);
        for (lua_Integer i = 1; type == LUA_TTABLE && lua_rawgeti(L, list, i++) != LUA_TNIL; lua_pop(L, 1))
            behaviour.needs.emplace_back(kind_at(L, -1));
        if (type != LUA_TTABLE || !kind_at(L, list).empty() ||
            std::ranges::any_of(behaviour.needs, &std::string::empty))
            fail("{}.needs must be a list of kinds of component, such as {{ world.Transform }}",
                 behaviour.kind);
    }

    lua_pushvalue(L, 1);
    set_raw(L, 2, "actor");
    lua_pushvalue(L, 2);
    behaviour.script = std::make_unique<Instance>(L);
    try {
        vm_.engine().stage().behaviours->add(self.handle.index, std::move(behaviour));
    } catch (...) {
        lua_pushnil(L);
        set_raw(L, 2, "actor");
        throw;
    }
}

int Components::add(lua_State* L) {
    refuse_at_top_level(vm_.engine());
    const auto self = argument<Self>(L, 1);
    refuse_extra_arguments(L, 2, lua_gettop(L));
    lua_settop(L, 2);
    if (const Link native = native_at(L, 2))
        vm_.engine().stage().actors.add(self.handle.index, native);
    else
        add_own(L);
    lua_settop(L, 2);
    return 1;
}

int Components::get(lua_State* L) {
    const auto self = argument<Self>(L, 1);
    push(L, vm_.engine().stage().actors.get(self.handle.index, kind_argument(L, 2)));
    return 1;
}

int Components::require(lua_State* L) {
    get(L);
    if (lua_isnil(L, -1)) fail("the actor has no {}", kind_at(L, 2));
    return 1;
}

int Components::remove(lua_State* L) {
    refuse_at_top_level(vm_.engine());
    const auto self = argument<Self>(L, 1);
    world::Actors& all = vm_.engine().stage().actors;
    refuse_extra_arguments(L, 2, lua_gettop(L));
    lua_settop(L, 2);

    // Given a component, only that very one will do.
    std::string_view kind;
    if (const Link native = native_at(L, 2))
        kind = all.store_of(native).kind(native.index);
    else if (lua_istable(L, 2) && kind_at(L, 2).empty() && lua_getmetatable(L, 2))
        kind = kind_at(L, -1);
    const bool exact = !kind.empty();
    lua_settop(L, 2);
    Link found = all.get(self.handle.index, exact ? kind : kind_argument(L, 2));
    if (exact) {
        push(L, found);
        if (!lua_rawequal(L, 2, -1)) found = {};
    }
    if (found) all.remove(self.handle.index, found);
    lua_pushboolean(L, found ? 1 : 0);
    return 1;
}

int Components::actors(lua_State* L) {
    const world::Stage& stage = vm_.engine().stage();
    refuse_extra_arguments(L, 1, lua_gettop(L));
    push_value(L, stage.actors.list(stage.scenes.owner(), lua_isnoneornil(L, 1) ? "" : kind_argument(L, 1)));
    return 1;
}

} // namespace molt::lua
