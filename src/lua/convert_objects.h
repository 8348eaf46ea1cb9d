#pragma once

// Conversions of the engine's objects, of vectors, and of values whose shape only the callee knows.

#include "core/value.h"
#include "lua/boxes.h"
#include "lua/convert_tables.h"

#include <bit>

namespace molt::lua {

/// "an Image"
[[nodiscard]] std::string with_article(std::string_view name);

template <class T>
struct Convert<Handle<T>> {
    /// One that names nothing becomes nil.
    static void push(lua_State* L, Handle<T> handle) {
        T* object = api::Class<T>::find(Vm::of(L).engine(), handle);
        if (!object)
            lua_pushnil(L);
        else if (push_object(L, &class_tag<T>, {handle.index, handle.generation}))
            ++object->holds;
    }
};

template <class T>
struct Convert<api::Ref<T>> {
    static std::string form() { return with_article(api::Class<T>::name); }
    static Fit fit(lua_State* L, int index, int type) {
        return fit_if(type == LUA_TUSERDATA && ObjectBox::at(L, index, &class_tag<T>));
    }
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
};

} // namespace molt::lua
