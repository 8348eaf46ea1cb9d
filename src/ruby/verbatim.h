#pragma once

#include "rgss/verbatim.h"
#include "ruby/convert.h"

namespace molt::ruby {

template <class T>
struct Convert<rgss::Verbatim<T>> {
    static rgss::Verbatim<T> from(VALUE value) {
        rgss::Verbatim<T> given{Convert<T>::from(value), std::make_shared<rgss::Object>()};
        given.original->twin.value = value; // marked like any twin, which also pins it
        return given;
    }
    static VALUE to(const rgss::Verbatim<T>& given) {
        return given.original ? given.original->twin.value : Convert<T>::to(given.value);
    }
};

/// A list of strings, or one alone. Whatever else is given, or is in the list, is left out.
template <>
struct Convert<rgss::Strings> {
    static rgss::Strings from(VALUE value) {
        using String = Convert<std::string>;
        if (String::is(value)) return {{String::from(value)}};
        rgss::Strings strings;
        for (long i = 0; RB_TYPE_P(value, T_ARRAY) && i < RARRAY_LEN(value); ++i)
            if (const VALUE item = rb_ary_entry(value, i); String::is(item))
                strings.items.push_back(String::from(item));
        return strings;
    }
    static VALUE to(const rgss::Strings& strings) {
        return strings.items.size() == 1 ? Convert<std::string>::to(strings.items[0])
                                         : Convert<std::vector<std::string>>::to(strings.items);
    }
};

} // namespace molt::ruby
