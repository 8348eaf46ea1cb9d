#pragma once

#include "ruby/convert.h"

namespace molt::ruby {

/// Unlike Ruby's own conversion, this refuses a negative number.
template <class T>
    requires std::same_as<T, std::uint32_t> || std::same_as<T, std::uint64_t>
struct Convert<T> {
    static T from(VALUE value) {
        if (!RB_INTEGER_TYPE_P(value)) value = protect([&] { return rb_to_int(value); });
        T number = 0;
        const int sign = rb_integer_pack(value, &number, 1, sizeof number, 0, INTEGER_PACK_NATIVE_BYTE_ORDER);
        if (sign != 0 && sign != 1)
            throw rgss::Failure(rgss::Failure::Kind::Range, fmt("the integer must be from 0 to {}", ~T()));
        return number;
    }
    static VALUE to(T value) { return ULL2NUM(value); }
};

} // namespace molt::ruby
