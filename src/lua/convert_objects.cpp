#include "lua/convert_objects.h"

#include "lua/short_list.h"

namespace molt::lua {
namespace {

using molt::Value;

lua_State* thread(Value value) {
    return static_cast<lua_State*>(value.state);
}

/// Reads the first `out.size()` items of a list. False unless all are numbers or booleans.
bool read_numbers(lua_State* L, int list, std::span<double> out) {
    // Items are popped together, which saves a third of the trips into Lua.
    constexpr int most_pushed = 8;
    int pushed = 0;
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (pushed == most_pushed) lua_pop(L, std::exchange(pushed, 0));
        const int type = lua_rawgeti(L, list, static_cast<lua_Integer>(i) + 1);
        ++pushed;
        if (type != LUA_TNUMBER && type != LUA_TBOOLEAN) {
            lua_pop(L, pushed);
            return false;
        }
        out[i] = type == LUA_TNUMBER ? lua_tonumber(L, -1) : lua_toboolean(L, -1);
    }
    lua_pop(L, pushed);
    return true;
}

class StackReader final : public Value::Reader {
public:
    [[nodiscard]] Value::Kind kind(Value value) const override {
        using enum Value::Kind;
        lua_State* L = thread(value);
        switch (lua_type(L, value.slot)) {
        case LUA_TBOOLEAN: return Boolean;
        case LUA_TNUMBER: return Number;
        case LUA_TSTRING: return String;
        case LUA_TTABLE: return lua_rawlen(L, value.slot) > 0 ? List : Record;
        case LUA_TUSERDATA: return VectorBox::at(L, value.slot) ? Value::Kind::Vector : Other;
        default: return Other;
        }
    }

    [[nodiscard]] std::string_view string(Value value) const override {
        return lua_type(thread(value), value.slot) == LUA_TSTRING ? view(thread(value), value.slot) : "";
    }

    [[nodiscard]] std::size_t length(Value value) const override {
        lua_State* L = thread(value);
        if (!lua_istable(L, value.slot)) {
            const VectorBox* box = VectorBox::at(L, value.slot);
            return box ? box->type->size : 0;
        }
        // With gaps a small table can claim any length, and the caller may be about to allocate that much.
        const lua_Unsigned count = lua_rawlen(L, value.slot);
        if (count > Vm::of(L).bytes() / sizeof(lua_Number)) fail("a list has gaps in it");
        return count;
    }

    [[nodiscard]] std::size_t numbers(Value value, std::span<double> out) const override {
        lua_State* L = thread(value);
        if (out.empty()) return 0;
        switch (lua_type(L, value.slot)) {
        case LUA_TNUMBER: out[0] = lua_tonumber(L, value.slot); return 1;
        case LUA_TBOOLEAN: out[0] = lua_toboolean(L, value.slot); return 1;
        case LUA_TTABLE: {
            const lua_Unsigned count = lua_rawlen(L, value.slot);
            return count <= out.size() && read_numbers(L, value.slot, out.first(count)) ? count : 0;
        }
        case LUA_TUSERDATA: {
            const VectorBox* box = VectorBox::at(L, value.slot);
            if (!box || box->type->size > out.size()) return 0;
            std::ranges::copy(box->floats(), out.begin());
            return box->type->size;
        }
        default: return 0;
        }
    }

    [[nodiscard]] Handle<void> handle(Value value, const void* tag) const override {
        const ObjectBox* box = ObjectBox::at(thread(value), value.slot, tag);
        return box ? box->handle : Handle<void>();
    }

    [[nodiscard]] std::string describe(Value value) const override {
        return lua::describe(thread(value), value.slot);
    }

    void each_field(Value value, Value::FieldVisit visit) const override {
        lua_State* L = thread(value);
        if (!lua_istable(L, value.slot)) return;
        const InTable in_table(L);
        const int key = lua_gettop(L) + 1;
        for (lua_pushnil(L); lua_next(L, value.slot); lua_settop(L, key)) {
            if (lua_type(L, key) != LUA_TSTRING)
                fail("a field's name must be a string, not {}", lua::describe(L, key));
            visit(view(L, key), {this, L, key + 1});
        }
    }

    [[nodiscard]] Value::Kind first_kind(Value value) const override {
        lua_State* L = thread(value);
        const StackGuard guard(L);
        make_room(L);
        if (lua_rawgeti(L, value.slot, 1) == LUA_TNIL) return Value::Kind::Nil;
        return kind({this, L, lua_gettop(L)});
    }

    void each_item(Value value, Value::ItemVisit visit) const override {
        lua_State* L = thread(value);
        if (!lua_istable(L, value.slot)) return;
        const InTable in_table(L);
        const int top = lua_gettop(L);
        for (lua_Unsigned i = 0, count = lua_rawlen(L, value.slot); i < count; ++i, lua_settop(L, top)) {
            if (lua_rawgeti(L, value.slot, static_cast<lua_Integer>(i) + 1) == LUA_TNIL)
                fail("a list has a gap at item {}", i + 1);
            visit(i, {this, L, top + 1});
        }
    }
};

constinit const StackReader stack_reader;

void normalize_quat(std::span<float> floats) {
    double squares = 0;
    for (const double part : floats) squares += part * part;
    if (squares == 0) throw BadValue{"must be a rotation, and can't be all zeros; {0, 0, 0, 1} doesn't turn"};
    for (float& part : floats) part = static_cast<float>(part / std::sqrt(squares));
}

} // namespace

std::string with_article(std::string_view name) {
    return fmt("{} {}", std::string_view("AEIOU").find(name[0]) == std::string_view::npos ? "a" : "an", name);
}

std::string vector_form(const VectorType& type) {
    return fmt("a {} or a list of {} numbers", type.name, type.size);
}

void read_floats(lua_State* L, int index, const VectorType& type, float* out) {
    if (!lua_istable(L, index)) wrong(L, index, vector_form(type));
    if (index < 0) index = lua_absindex(L, index);
    const ShortList list(L, index);
    if (list.count != type.size) wrong(L, index, vector_form(type));
    for (std::size_t i = 0; i < type.size; ++i) out[i] = read_item<float>(L, index, list.first + i);
    if (&type == quat_type) normalize_quat({out, type.size});
}

Value Convert<Value>::read(lua_State* L, int index) {
    return lua_isnoneornil(L, index) ? Value() : Value{&stack_reader, L, keep(L, index)};
}

void Convert<Value>::push(lua_State* L, Value value) {
    if (!value) {
        lua_pushnil(L);
        return;
    }
    lua_pushvalue(thread(value), value.slot);
    lua_xmove(thread(value), L, 1);
}

} // namespace molt::lua
