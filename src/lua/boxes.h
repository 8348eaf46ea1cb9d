#pragma once

// The userdata that scripts hold. Each starts with a pointer that says what it is: comparing that is much
// cheaper than comparing metatables, and scripts can't write it. The registry keeps the metatable under it.

#include "core/handle.h"
#include "core/vector_type.h"
#include "lua/stack.h"

#include <functional>
#include <span>

namespace molt::lua {

/// Stands for one of the engine's objects.
struct ObjectBox {
    const void* tag = nullptr; ///< The `class_tag` of its class.
    Handle<void> handle;

    /// Null unless the value at `index` is an object of that class.
    static ObjectBox* at(lua_State* L, int index, const void* tag) {
        auto* box = static_cast<ObjectBox*>(lua_touserdata(L, index));
        return box && lua_rawlen(L, index) == sizeof(ObjectBox) && box->tag == tag ? box : nullptr;
    }

    template <class T>
    [[nodiscard]] Handle<T> as() const {
        return {handle.index, handle.generation};
    }
};

/// Pushes the box of an object, and returns whether it is a new one. One object always has one box, so
/// scripts can compare objects and use them as keys.
bool push_object(lua_State* L, const void* tag, Handle<void> handle);

/// The same for an object that counts its boxes.
inline void push_held(lua_State* L, const void* tag, Handle<void> handle, int& holds) {
    ++holds; // first, since making a box may run the finalizer of its last one
    if (!push_object(L, tag, handle)) --holds;
}

/// Whether the value at `index` is one of the engine's objects that has been freed.
[[nodiscard]] bool is_freed(lua_State* L, int index);

/// Readies the metatable on top of the stack for `push_object`.
using Exists = bool (*)(lua_State* L, Handle<void> handle);
void keep_boxes_in_metatable(lua_State* L, Exists exists);

/// A vector, quaternion or matrix. Its floats follow it, and are all finite.
struct VectorBox {
    const VectorType* type = nullptr;

    /// Null unless the value at `index` is one.
    static const VectorBox* at(lua_State* L, int index) {
        const auto* box = static_cast<const VectorBox*>(lua_touserdata(L, index));
        if (!box || lua_rawlen(L, index) <= sizeof(VectorBox)) return nullptr;
        const bool known = std::less_equal()(&vector_types.front(), box->type) &&
                           std::less_equal()(box->type, &vector_types.back());
        return known ? box : nullptr;
    }

    [[nodiscard]] std::span<const float> floats() const {
        return {reinterpret_cast<const float*>(this + 1), type->size};
    }
};

/// Throws unless all of `floats` are finite.
void push_vector(lua_State* L, const VectorType& type, const float* floats);

} // namespace molt::lua
