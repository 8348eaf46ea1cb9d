#pragma once

// Reads the usual forms of the commonest arguments where they lie, with no call into Lua. All other forms,
// and so all errors, are left to `Convert`, which must give the same for these.

#include "lua/convert_objects.h"
#include "lua/layout.h"

namespace molt::lua {

/// Has `read(L, slot, out)`, which returns false if it leaves the value to `Convert`.
template <class T>
struct Quick {};

#ifdef __EMSCRIPTEN__
/// A browser's download has no room for the code.
template <class T>
concept ReadsQuickly = false;
#else
template <class T>
concept ReadsQuickly = requires { &Quick<T>::read; };
#endif

template <>
struct Quick<bool> {
    [[gnu::always_inline]] static bool read(lua_State*, const layout::Slot& slot, bool& out) {
        out = slot.tag == layout::Tag::True;
        return out || slot.tag == layout::Tag::False;
    }
};

template <std::integral T>
struct Quick<T> {
    [[gnu::always_inline]] static bool read(lua_State*, const layout::Slot& slot, T& out) {
        if (slot.tag != layout::Tag::Integer || !std::in_range<T>(slot.integer)) return false;
        out = static_cast<T>(slot.integer);
        return true;
    }
};

template <std::floating_point T>
struct Quick<T> {
    [[gnu::always_inline]] static bool read(lua_State*, const layout::Slot& slot, T& out) {
        if (slot.tag == layout::Tag::Float && std::abs(slot.number) <= std::numeric_limits<T>::max())
            out = static_cast<T>(slot.number);
        else if (slot.tag == layout::Tag::Integer)
            out = static_cast<T>(static_cast<lua_Number>(slot.integer));
        else
            return false;
        return true;
    }
};

template <>
struct Quick<Color> {
    [[gnu::always_inline]] static bool read(lua_State*, const layout::Slot& slot, Color& out) {
        if (slot.tag != layout::Tag::Integer || slot.integer < 0 || slot.integer > 0xffffff) return false;
        out = Color::rgb(static_cast<std::uint32_t>(slot.integer));
        return true;
    }
};

template <class T>
struct Quick<api::Ref<T>> {
    [[gnu::always_inline]] static bool read(lua_State* L, const layout::Slot& slot, api::Ref<T>& out) {
        const auto* box = static_cast<const ObjectBox*>(slot.memory(sizeof(ObjectBox)));
        if (!box || box->tag != &class_tag<T>) return false;
        out = {box->as<T>(), api::Class<T>::find(Vm::of(L).engine(), box->as<T>())};
        return out.object != nullptr;
    }
};

template <IsVector T>
struct Quick<T> {
    [[gnu::always_inline]] static bool read(lua_State*, const layout::Slot& slot, T& out) {
        const auto* box = static_cast<const VectorBox*>(slot.memory(sizeof(VectorBox) + sizeof(T)));
        if (!box || box->type != Vector<T>::type) return false;
        typename Convert<T>::Floats floats;
        std::copy_n(box->floats().data(), floats.size(), floats.data());
        out = std::bit_cast<T>(floats);
        return true;
    }
};

} // namespace molt::lua
