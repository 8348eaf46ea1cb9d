#include "lua/json.h"

#include "core/error.h"
#include "media/json.h"

#include <vector>

namespace molt::lua {
namespace {

class Builder final : public JsonReader {
public:
    explicit Builder(lua_State* state) : L(state) {}

    void null() override {
        lua_pushnil(L);
        store();
    }
    void boolean(bool value) override {
        lua_pushboolean(L, value ? 1 : 0);
        store();
    }
    void integer(std::int64_t value) override {
        lua_pushinteger(L, value);
        store();
    }
    void number(double value) override {
        lua_pushnumber(L, value);
        store();
    }
    void string(std::string_view value) override {
        push(L, value);
        store();
    }
    void begin_array() override { open(0); }
    void begin_object() override { open(object); }
    void key(std::string_view name) override { push(L, name); }
    void end() override {
        lengths_.pop_back();
        store();
    }

private:
    static constexpr lua_Integer object = -1;

    void open(lua_Integer length) {
        lua_newtable(L);
        lengths_.push_back(length);
    }

    /// Moves the finished value on top of the stack into its table, unless it is the whole document.
    void store() {
        if (lengths_.empty()) return;
        if (lengths_.back() == object)
            lua_rawset(L, -3);
        else
            lua_rawseti(L, -2, ++lengths_.back());
    }

    lua_State* L;
    std::vector<lua_Integer> lengths_; ///< Of the open arrays.
};

} // namespace

void push_json(lua_State* L, std::string_view bytes, std::string_view path) {
    if (!lua_checkstack(L, 2 * max_json_depth + LUA_MINSTACK)) fail("stack overflow");
    Builder builder(L);
    read_json(bytes, path, builder);
}

} // namespace molt::lua
