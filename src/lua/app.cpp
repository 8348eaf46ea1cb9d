#include "lua/app.h"

#include "lua/arguments.h"
#include "molt/v1/call.h"

namespace molt::lua {
namespace {

using v1::detail::Function;

class AppCall final : public v1::detail::Call {
public:
    explicit AppCall(lua_State* thread) : L(thread) {}

    [[nodiscard]] int position() const { return position_; }

    void next_argument() override { slot_ = ++position_; }
    bool is_nil() override { return lua_isnoneornil(L, slot_); }
    bool read_boolean() override { return read<bool>(L, slot_); }
    double read_number(bool single) override {
        if (single) return read<float>(L, slot_);
        return read<double>(L, slot_);
    }
    std::string_view read_string() override { return read<std::string_view>(L, slot_); }

    std::int64_t read_integer(std::int64_t least, std::uint64_t most) override {
        const auto value = read<std::int64_t>(L, slot_);
        if (value < least) wrong(L, slot_, fmt("{} or more", least));
        if (std::cmp_greater(value, most)) wrong(L, slot_, fmt("{} or less", most));
        return value;
    }

    void read_list(void* list, ReadItem read_next) override {
        const int table = slot_;
        if (!lua_istable(L, table)) wrong(L, table, "a list");
        const InTable inside(L);
        const lua_Unsigned count = lua_rawlen(L, table);
        if (count == 0 && !is_empty(L, table)) throw BadValue{"must be a list, not a table of named fields"};
        for (lua_Unsigned item = 1; item <= count; ++item) {
            lua_rawgeti(L, table, static_cast<lua_Integer>(item));
            slot_ = lua_gettop(L);
            try {
                read_next(*this, list);
            } catch (...) {
                wrong_item(item);
            }
            lua_pop(L, 1);
        }
    }

    void push_nil() override { lua_pushnil(L); }
    void push_boolean(bool value) override { push_value(L, value); }
    void push_integer(std::int64_t value) override { push_value(L, value); }
    void push_number(double value) override { push_value(L, value); }
    void push_string(std::string_view value) override { push(L, value); }

    void push_list(const void* list, std::size_t size, PushItem push_item) override {
        make_room(L);
        lua_createtable(L, static_cast<int>(std::min<std::size_t>(size, std::numeric_limits<int>::max())), 0);
        for (std::size_t index = 0; index < size; ++index) {
            push_item(*this, list, index);
            lua_rawseti(L, -2, static_cast<lua_Integer>(index) + 1);
        }
    }

private:
    lua_State* L;
    int position_ = 0; ///< Of the argument in hand.
    int slot_ = 0;     ///< Of that argument, or of the item of it that is being read.
};

/// Its upvalues are the signature and the `Function`.
int call_app(lua_State* L) {
    return guarded(L, [L] {
        const auto& function = *static_cast<const Function*>(lua_touserdata(L, lua_upvalueindex(2)));
        const int parameters = static_cast<int>(function.parameters.size()),
                  results = static_cast<int>(function.results.size());
        if (function.acts) refuse_at_top_level(Vm::of(L).engine());
        refuse_extra_arguments(L, parameters, lua_gettop(L));
        if (!lua_checkstack(L, parameters + results + LUA_MINSTACK)) fail("stack overflow");
        lua_settop(L, parameters);
        AppCall call(L);
        try {
            function.body(call);
        } catch (BadValue& bad) {
            throw BadArgument{call.position(), std::move(bad.problem)};
        } catch (const std::exception&) {
            throw;
        } catch (...) { // it must not unwind through Lua
            fail("threw something that isn't a std::exception");
        }
        return results;
    });
}

} // namespace

void bind_app(Vm& vm, const AppFunctions& functions) {
    if (functions.empty()) return;
    lua_State* L = vm.state();
    const StackGuard guard(L);
    lua_getglobal(L, "molt");
    luaL_getsubtable(L, -1, "app");
    for (const Function& function : functions) {
        push(L, api::Names(function.signature).call);
        push(L, "app." + function.signature);
        lua_pushlightuserdata(L, const_cast<Function*>(&function));
        lua_pushcclosure(L, call_app, 2);
        lua_rawset(L, -3);
    }
}

} // namespace molt::lua
