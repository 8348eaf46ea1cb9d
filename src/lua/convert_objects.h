#pragma once

// Conversions of the engine's objects, of vectors, and of values whose shape only the callee knows.

#include "core/value.h"
#include "lua/boxes.h"
#include "lua/convert_tables.h"

#include <bit>

namespace molt {
class Kept;
}

namespace molt::lua {

/// "an Image"
[[nodiscard]] std::string with_article(std::string_view name);

template <class T>
concept CountsHolds = requires(T object) { object.holds; };

template <class T>
struct Convert<Handle<T>> {
    static std::string form() { return with_article(api::Class<T>::name); }
    static Fit fit(lua_State* L, int index, int type) {
        return fit_if(type == LUA_TUSERDATA && ObjectBox::at(L, index, &class_tag<T>));
    }
    static Handle<T> read(lua_State* L, int index) {
        const ObjectBox* box = ObjectBox::at(L, index, &class_tag<T>);
        if (!box) wrong(L, index, form());
        return box->as<T>();
    }
    /// One that names nothing becomes nil.
    static void push(lua_State* L, Handle<T> handle) {
        if constexpr (CountsHolds<T>) {
            if (T* object = api::Class<T>::find(Vm::of(L).engine(), handle)) {
                push_held(L, &class_tag<T>, {handle.index, handle.generation}, object->holds);
                return;
            }
        } else if (handle) {
            push_object(L, &class_tag<T>, {handle.index, handle.generation});
            return;
        }
        lua_pushnil(L);
    }
};

template <class T>
struct Convert<api::Ref<T>> {
    static std::string form() { return Convert<Handle<T>>::form(); }
    static Fit fit(lua_State* L, int index, int type) { return Convert<Handle<T>>::fit(L, index, type); }
    static api::Ref<T> read(lua_State* L, int index) {
        const ObjectBox* box = ObjectBox::at(L, index, &class_tag<T>);
        T* object = box ? api::Class<T>::find(Vm::of(L).engine(), box->as<T>()) : nullptr;
        if (!object) [[unlikely]]
            refuse(L, index, box != nullptr);
        return {box->as<T>(), object};
    }
    static void push(lua_State* L, api::Ref<T> object) { push_value(L, object.handle); }

private:
    [[noreturn]] static void refuse(lua_State* L, int index, bool freed) {
        if (freed) throw BadValue{"has been freed"};
        wrong(L, index, form());
    }
};

[[nodiscard]] std::string vector_form(const VectorType& type);
/// Reads the list at `index` in place of a vector. A quaternion is brought to length 1.
void read_floats(lua_State* L, int index, const VectorType& type, float* out);

template <IsVector T>
struct Convert<T> {
    static constexpr const VectorType* type = Vector<T>::type;
    using Floats = std::array<float, type->size>;

    static std::string form() { return vector_form(*type); }
    static Fit fit(lua_State* L, int index, int found) {
        if (found == LUA_TTABLE) return fit_numbers(L, index, found, type->size, type->size);
        return fit_if(found == LUA_TUSERDATA && box_at(L, index));
    }
    static T read(lua_State* L, int index) {
        Floats floats;
        if (const VectorBox* box = box_at(L, index))
            std::copy_n(box->floats().data(), floats.size(), floats.data());
        else
            read_floats(L, index, *type, floats.data());
        return std::bit_cast<T>(floats);
    }
    static void push(lua_State* L, const T& value) {
        push_vector(L, *type, std::bit_cast<Floats>(value).data());
    }

private:
    static const VectorBox* box_at(lua_State* L, int index) {
        const auto* box = static_cast<const VectorBox*>(lua_touserdata(L, index));
        return box && lua_rawlen(L, index) == sizeof(VectorBox) + sizeof(T) && box->type == type ? box
                                                                                                 : nullptr;
    }
};

template <>
struct Convert<molt::Value> {
    static constexpr bool keeps = true;
    static std::string form() { return "a value"; }
    static Fit fit(lua_State*, int, int) { return Fit::Loosely; }
    static molt::Value read(lua_State* L, int index);
    static void push(lua_State* L, molt::Value value);
};

template <class... Args>
struct Convert<std::function<void(Args...)>> {
    using Function = std::function<void(Args...)>;

    static std::string form() { return "a function"; }
    static Fit fit(lua_State*, int, int type) { return fit_if(type == LUA_TFUNCTION); }
    static Function read(lua_State* L, int index) {
        if (!lua_isfunction(L, index)) wrong(L, index, form());
        lua_pushvalue(L, index);
        return Caller{std::make_shared<Anchor>(L)};
    }
    static void push(lua_State* L, const Function& function) {
        if (const auto* caller = function.template target<Caller>())
            caller->anchor->push(L);
        else
            lua_pushnil(L);
    }

private:
    struct Caller {
        std::shared_ptr<Anchor> anchor;

        /// The script may destroy this, so nothing of it is used once that runs.
        void operator()(const Args&... arguments) const {
            Vm& vm = anchor->vm();
            lua_State* L = vm.running();
            make_room(L);
            const StackGuard guard(L);
            anchor->push(L);
            (push_value(L, arguments), ...);
            vm.call(L, sizeof...(Args), 0);
        }
    };
};

template <>
struct Convert<std::shared_ptr<Kept>> {
    static std::string form() { return "a table or an object"; }
    static Fit fit(lua_State*, int, int type) { return fit_if(type == LUA_TTABLE || type == LUA_TUSERDATA); }
    static std::shared_ptr<Kept> read(lua_State* L, int index); ///< In kept.cpp.
};

} // namespace molt::lua
