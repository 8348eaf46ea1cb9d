#pragma once

// Ruby's objects for the engine's.

#include "rgss/api/vocabulary.h"
#include "ruby/boundary.h"

namespace molt::ruby {

[[nodiscard]] rb_data_type_t twin_type(const char* name, const rb_data_type_t* parent,
                                       bool holds_others) noexcept;

template <class T>
concept HasParent = requires { typename rgss::Class<T>::Parent; };

/// What Ruby knows of the class T.
template <class T>
struct Twins {
    /// Null until it has been declared.
    static inline VALUE ruby_class = 0;

    static const rb_data_type_t* parent_type() noexcept {
        if constexpr (HasParent<T>) return &Twins<typename rgss::Class<T>::Parent>::type;
        return nullptr;
    }

    static constexpr bool holds_nothing =
        std::is_final_v<T> && std::is_same_v<decltype(&T::each_held), decltype(&rgss::Object::each_held)>;
    static inline const rb_data_type_t type =
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the name is a literal.
        twin_type(rgss::Class<T>::name.data(), parent_type(), !holds_nothing);
};

/// The object's twin, which is made if it has none.
[[nodiscard]] VALUE twin_of(const rgss::Ptr<rgss::Object>& object, VALUE ruby_class,
                            const rb_data_type_t& type);

/// Null unless `value` is of that type, or of one derived from it.
[[nodiscard]] inline rgss::Object* object_in(VALUE value, const rb_data_type_t& type) {
    return rb_typeddata_is_kind_of(value, &type) ? static_cast<rgss::Object*>(RTYPEDDATA_DATA(value))
                                                 : nullptr;
}

/// Keeps the twins of what the runtime's parts hold.
void keep_parts_twins();

} // namespace molt::ruby
