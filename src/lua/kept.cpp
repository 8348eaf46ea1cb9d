#include "core/kept.h"

#include "lua/convert_objects.h"

namespace molt::lua {
namespace {

int get_field(lua_State* L) {
    lua_gettable(L, 1);
    return 1;
}

int set_field(lua_State* L) {
    lua_settable(L, 1);
    return 0;
}

class KeptValue final : public Kept {
public:
    /// Pops the value.
    explicit KeptValue(lua_State* L) : anchor_(L) {}

    [[nodiscard]] bool alive() const override {
        const StackGuard guard(thread());
        anchor_.push(thread());
        return !is_freed(thread(), -1);
    }

    [[nodiscard]] const void* identity() const override {
        const StackGuard guard(thread());
        anchor_.push(thread());
        return lua_topointer(thread(), -1);
    }

    [[nodiscard]] Field get(std::string_view name, bool as_color) const override {
        lua_State* L = thread();
        const StackGuard guard(L);
        start_call(get_field, name);
        Vm::of(L).call(L, 2, 1);
        try {
            if (as_color) return read<Color>(L, -1);
            const VectorBox* box = VectorBox::at(L, -1);
            Floats floats;
            if (!box || box->type->size > floats.values.size()) return read<double>(L, -1);
            floats.size = box->type->size;
            floats.rotation = box->type == quat_type;
            std::ranges::copy(box->floats(), floats.values.begin());
            return floats;
        } catch (const BadValue& bad) {
            fail("the field \"{}\" {}", name, bad.problem);
        }
    }

    void set(std::string_view name, const Field& value) const override {
        lua_State* L = thread();
        const StackGuard guard(L);
        start_call(set_field, name);
        if (const auto* floats = std::get_if<Floats>(&value))
            push_vector(L, floats->rotation ? *quat_type : vector_types.at(floats->size - 2),
                        floats->values.data());
        else if (const auto* color = std::get_if<Color>(&value))
            push_value(L, api::PlainColor{*color});
        else
            lua_pushnumber(L, std::get<double>(value));
        Vm::of(L).call(L, 3, 0);
    }

    void check(std::string_view name, const Field& value) const override {
        lua_State* L = thread();
        const StackGuard guard(L);
        anchor_.push(L);
        if (lua_istable(L, -1)) return;
        start_call(get_field, name);
        Vm::of(L).call(L, 2, 1);
        const auto put_back = [&, before = lua_gettop(L)] {
            start_call(set_field, name);
            lua_pushvalue(L, before);
            Vm::of(L).call(L, 3, 0);
        };
        put_back(); // first, so that a field that couldn't be put back is never changed
        set(name, value);
        put_back();
    }

private:
    [[nodiscard]] lua_State* thread() const { return anchor_.vm().running(); }

    void start_call(lua_CFunction function, std::string_view name) const {
        lua_State* L = thread();
        make_room(L);
        lua_pushcfunction(L, function);
        anchor_.push(L);
        push(L, name);
    }

    Anchor anchor_;
};

} // namespace

std::shared_ptr<Kept> Convert<std::shared_ptr<Kept>>::read(lua_State* L, int index) {
    if (fit(L, index, lua_type(L, index)) == Fit::No || VectorBox::at(L, index)) wrong(L, index, form());
    if (is_freed(L, index)) throw BadValue{"has been freed"};
    lua_pushvalue(L, index);
    return std::make_shared<KeptValue>(L);
}

} // namespace molt::lua
