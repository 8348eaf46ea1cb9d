#include "ruby/convert.h"

#include <ruby/encoding.h>

#include <algorithm>
#include <cctype>

namespace molt::ruby {
namespace {

std::string_view unqualified(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

} // namespace

void wrong_type(VALUE value, std::string_view wanted) {
    const std::string_view given = NIL_P(value) ? "nil" : rb_obj_classname(value);
    throw rgss::Failure(rgss::Failure::Kind::Type,
                        fmt("can't convert {} into {}", given, unqualified(wanted)));
}

void fail_disposed(std::string_view class_name) {
    std::string name(unqualified(class_name));
    std::ranges::transform(name, name.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    fail("disposed {}", name);
}

std::int64_t to_integer(VALUE value, bool narrow) {
    std::int64_t number = 0;
    protect([&] {
        number = narrow ? NUM2INT(value) : NUM2LL(value);
        return Qnil;
    });
    return number;
}

double to_real(VALUE value) {
    double number = 0;
    protect([&] {
        number = NUM2DBL(value);
        return Qnil;
    });
    return number;
}

std::string to_string(VALUE value, StringUse use) {
    if (!RB_TYPE_P(value, T_STRING))
        value =
            protect([&] { return use == StringUse::Shown ? rb_obj_as_string(value) : rb_str_to_str(value); });
    // Bytes with no encoding are most likely UTF-8, as every string was before RGSS3.
    const int encoding = rb_enc_get_index(value);
    if (use != StringUse::Bytes && encoding != rb_utf8_encindex() && encoding != rb_ascii8bit_encindex() &&
        encoding != rb_usascii_encindex())
        value = protect([&] { return rb_str_conv_enc(value, nullptr, rb_utf8_encoding()); });
    std::string text(RSTRING_PTR(value), static_cast<std::size_t>(RSTRING_LEN(value)));
    RB_GC_GUARD(value);
    return text;
}

} // namespace molt::ruby
