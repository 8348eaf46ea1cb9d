#include "ruby/old/diversion.h"

#include <algorithm>
#include <array>
#include <ruby/encoding.h>
#include <ruby/re.h>
#include <string_view>

namespace molt::ruby {
namespace {

/// Of `Regexp#options`.
constexpr int fixed_encoding = 16, no_encoding = 32;
constexpr int most_arguments = 3;

bool is_string(VALUE value) {
    return RB_TYPE_P(value, T_STRING);
}

bool is_wide(VALUE value) {
    return is_string(value) && !rb_enc_str_asciionly_p(value);
}

/// Whether today's Ruby might refuse to use it beside UTF-8 text.
bool is_awkward(VALUE value) {
    if (RB_TYPE_P(value, T_REGEXP)) {
        const int options = rb_reg_options(value);
        return (options & no_encoding) != 0 ||
               ((options & fixed_encoding) != 0 && rb_enc_get_index(value) != rb_utf8_encindex());
    }
    return is_wide(value) && (rb_enc_get_index(value) == rb_ascii8bit_encindex() ||
                              rb_enc_str_coderange(value) == RUBY_ENC_CODERANGE_BROKEN);
}

bool any_awkward(VALUE self, Values arguments) {
    return (is_awkward(self) || std::ranges::any_of(arguments, is_awkward)) &&
           (is_wide(self) || std::ranges::any_of(arguments, is_wide));
}

VALUE copy_as(VALUE string, int encoding) {
    return rb_enc_associate_index(rb_str_subseq(string, 0, RSTRING_LEN(string)), encoding);
}

VALUE as_binary(VALUE value) {
    if (RB_TYPE_P(value, T_REGEXP)) return call_old_ruby("binary_regexp", {value});
    return is_string(value) ? copy_as(value, rb_ascii8bit_encindex()) : value;
}

/// Gives an encoding to the binary strings of a result, which are at most `depth` arrays deep.
VALUE mark(VALUE value, int encoding, int depth = 2) {
    if (is_string(value) && rb_enc_get_index(value) == rb_ascii8bit_encindex())
        return RB_OBJ_FROZEN(value) ? copy_as(value, encoding) : rb_enc_associate_index(value, encoding);
    if (RB_TYPE_P(value, T_ARRAY) && depth > 0)
        for (long i = 0; i < RARRAY_LEN(value); ++i)
            rb_ary_store(value, i, mark(rb_ary_entry(value, i), encoding, depth - 1));
    return value;
}

/// So that `$1` is in that encoding.
void mark_last_match(int encoding) {
    const VALUE match = rb_backref_get();
    if (RB_TYPE_P(match, T_MATCH) && is_string(RMATCH(match)->str))
        RB_OBJ_WRITE(match, &RMATCH(match)->str, rb_obj_freeze(mark(RMATCH(match)->str, encoding)));
}

VALUE yield_marked(VALUE value, VALUE encoding, int, const VALUE*, VALUE) {
    mark_last_match(FIX2INT(encoding));
    return rb_yield(mark(value, FIX2INT(encoding)));
}

VALUE yield_between_bytes(VALUE value, VALUE encoding, int count, const VALUE* values, VALUE block) {
    const VALUE result = yield_marked(value, encoding, count, values, block);
    return is_string(result) ? as_binary(result) : result;
}

/// Calls today's method with every string and regexp as binary.
VALUE call_on_bytes(VALUE self, Values given) {
    if (given.size() > most_arguments) return call_modern(self, given);
    std::array<VALUE, most_arguments> arguments{};
    std::ranges::transform(given, arguments.begin(), as_binary);
    const int encoding = is_wide(self) ? rb_enc_get_index(self) : rb_utf8_encindex();
    const VALUE bytes = as_binary(self);
    const VALUE result =
        call_modern(bytes, Values(arguments.data(), given.size()), yield_between_bytes, INT2FIX(encoding));
    mark_last_match(encoding);
    if (!is_string(self)) return result;

    const std::string_view name = rb_id2name(rb_frame_this_func());
    if (name.ends_with('!') || name == "[]=") rb_str_replace(self, copy_as(bytes, encoding));
    return result == bytes ? self : mark(result, encoding);
}

/// The same for an edit by position. It is made in place, since a script may make one for each pixel of a
/// picture.
VALUE edit_bytes(VALUE self, Values given) {
    if (given.size() > most_arguments) return call_modern(self, given);
    struct Edit {
        VALUE self;
        int encoding;
        std::size_t count;
        std::array<VALUE, most_arguments> arguments{};
    } edit{self, rb_enc_get_index(self), given.size()};
    std::ranges::transform(given, edit.arguments.begin(), as_binary);
    if (edit.encoding == rb_usascii_encindex()) edit.encoding = rb_utf8_encindex();
    // NOLINTBEGIN(performance-no-int-to-ptr): Ruby hands a callback its data as a VALUE.
    VALUE (*const body)(VALUE) = [](VALUE data) {
        const auto& asked = *reinterpret_cast<const Edit*>(data);
        return call_modern(asked.self, Values(asked.arguments.data(), asked.count));
    };
    VALUE (*const restore)(VALUE) = [](VALUE data) {
        const auto& asked = *reinterpret_cast<const Edit*>(data);
        return rb_enc_associate_index(asked.self, asked.encoding);
    };
    // NOLINTEND(performance-no-int-to-ptr)
    rb_enc_associate_index(self, rb_ascii8bit_encindex());
    const auto data = reinterpret_cast<VALUE>(&edit);
    return mark(rb_ensure(body, data, restore, data), edit.encoding);
}

bool is_number(VALUE value) {
    return FIXNUM_P(value) || RB_FLOAT_TYPE_P(value);
}

bool is_position(VALUE value) {
    return is_number(value) || RTEST(rb_obj_is_kind_of(value, rb_cRange));
}

/// The byte that an index means, or -1.
long byte_index(VALUE string, VALUE index) {
    const long given = NUM2LONG(index), size = RSTRING_LEN(string);
    if (given >= size || given < -size) return -1;
    return given < 0 ? given + size : given;
}

VALUE string_of_byte(VALUE number) {
    const auto byte = static_cast<char>(FIX2LONG(number));
    return rb_utf8_str_new(&byte, 1);
}

} // namespace

VALUE give_text(int count, const VALUE* given, VALUE self) {
    if (!called_by_game()) return call_modern(self, Values(given, count));
    const int utf8 = rb_utf8_encindex();
    return mark(call_modern(self, Values(given, count), yield_marked, INT2FIX(utf8)), utf8);
}

VALUE take_stray_bytes(int count, const VALUE* given, VALUE self) {
    const Values arguments(given, count);
    if (any_awkward(self, arguments) && called_by_game()) return call_on_bytes(self, arguments);
    return call_modern(self, arguments);
}

VALUE byte_count(int count, const VALUE*, VALUE self) {
    rb_check_arity(count, 0, 0);
    const bool plain = RB_ENC_CODERANGE(self) == RUBY_ENC_CODERANGE_7BIT;
    return plain || called_by_game() ? LONG2NUM(RSTRING_LEN(self)) : rb_str_length(self);
}

VALUE read_bytes(int count, const VALUE* given, VALUE self) {
    if (count == 0 || !is_position(given[0])) return take_stray_bytes(count, given, self);
    const Values arguments(given, count);
    if (!called_by_game()) return call_modern(self, arguments);
    const bool cuts = rb_frame_this_func() == rb_intern("slice!");
    if (count > 1 || !is_number(given[0]))
        return cuts ? edit_bytes(self, arguments) : rb_funcallv(self, rb_intern("byteslice"), count, given);

    const long index = byte_index(self, given[0]);
    if (index < 0) return Qnil;
    const auto byte = static_cast<unsigned char>(RSTRING_PTR(self)[index]);
    if (cuts) edit_bytes(self, arguments);
    return INT2FIX(byte);
}

VALUE write_bytes(int count, const VALUE* given, VALUE self) {
    if (count == 0 || !is_position(given[0]) || !called_by_game())
        return take_stray_bytes(count, given, self);
    if (count != 2 || !is_number(given[0]) || !FIXNUM_P(given[1]))
        return edit_bytes(self, Values(given, count));

    const long index = byte_index(self, given[0]);
    if (index < 0) rb_raise(rb_eIndexError, "index %" PRIsVALUE " out of string", given[0]);
    rb_str_modify(self);
    RSTRING_PTR(self)[index] = static_cast<char>(FIX2LONG(given[1]));
    return given[1];
}

VALUE append_bytes(int count, const VALUE* given, VALUE self) {
    if (count != 1) return call_modern(self, Values(given, count));
    VALUE tail = given[0];
    if (FIXNUM_P(tail) && FIX2LONG(tail) >= 0x80 && FIX2LONG(tail) <= 0xff && called_by_game())
        tail = copy_as(string_of_byte(tail), rb_enc_get_index(self));
    else if (is_string(tail) && RB_ENCODING_GET(tail) != RB_ENCODING_GET(self) && is_wide(tail) &&
             is_wide(self))
        tail = copy_as(tail, rb_enc_get_index(self));
    return rb_str_concat(self, tail);
}

VALUE find_bytes(int count, const VALUE* given, VALUE self) {
    if (count < 1 || count > 2) return call_modern(self, Values(given, count));
    std::array copy{given[0], count > 1 ? given[1] : Qnil};
    const Values arguments(copy.data(), count);
    const bool is_byte = is_string(self) && FIXNUM_P(copy[0]);
    const VALUE text = is_string(self) ? self : copy[0];
    if ((!is_byte && !is_wide(text)) || !called_by_game()) return take_stray_bytes(count, given, self);

    if (is_byte) copy[0] = string_of_byte(copy[0]);
    const bool by_regexp = text != self || RB_TYPE_P(copy[0], T_REGEXP);
    if (!by_regexp || any_awkward(self, arguments)) return call_on_bytes(self, arguments);

    // A regexp still matches whole characters.
    if (count > 1 && is_number(copy[1])) {
        const long start = byte_index(text, copy[1]);
        if (start >= 0 || NUM2LONG(copy[1]) == RSTRING_LEN(text))
            copy[1] = LONG2NUM(rb_str_sublen(text, start >= 0 ? start : RSTRING_LEN(text)));
    }
    const VALUE found = call_modern(self, arguments);
    return FIXNUM_P(found) ? LONG2NUM(rb_str_offset(text, FIX2LONG(found))) : found;
}

VALUE equal_to_byte(int count, const VALUE* given, VALUE self) {
    rb_check_arity(count, 1, 1);
    if (is_string(given[0]) && RB_ENCODING_GET(given[0]) != RB_ENCODING_GET(self))
        return rb_str_equal(as_binary(self), as_binary(given[0]));
    if (!FIXNUM_P(given[0])) return rb_str_equal(self, given[0]);
    const bool same =
        RSTRING_LEN(self) == 1 && static_cast<unsigned char>(*RSTRING_PTR(self)) == FIX2LONG(given[0]);
    return same ? Qtrue : Qfalse;
}

} // namespace molt::ruby
