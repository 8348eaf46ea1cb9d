#pragma once

// Some of old Ruby's methods can't be written in Ruby: they must share their caller's binding and `$~`, or
// know whether a game is calling, since Molt's own Ruby and the standard library expect today's. So such a
// method is diverted to a C function. Ruby raises straight through these, so they own nothing with a
// destructor.

#include <initializer_list>
#include <ruby.h>
#include <span>

namespace molt::ruby {

/// Defines `Molt::Native.divert`, for lib/old_ruby/.
void define_diversions();

using Values = std::span<const VALUE>;

// These are for a function that a method was diverted to.

[[nodiscard]] bool called_by_game();
/// Calls today's method, with the caller's block unless given another.
VALUE call_modern(VALUE self, Values arguments, rb_block_call_func_t block = nullptr, VALUE data = Qnil);
/// Calls a function of `Molt::Native::OldRuby`.
VALUE call_old_ruby(const char* name, std::initializer_list<VALUE> arguments);

// The diversions of String, Regexp and what makes strings. In Ruby 1.8 a string is any bytes, so here each
// is marked as UTF-8, valid or not, and any two can be joined and compared.

/// Marks the strings that the method gives as UTF-8.
VALUE give_text(int count, const VALUE* given, VALUE self);
/// For a method that would refuse stray bytes.
VALUE take_stray_bytes(int count, const VALUE* given, VALUE self);
VALUE byte_count(int count, const VALUE* given, VALUE self);
VALUE read_bytes(int count, const VALUE* given, VALUE self);
VALUE write_bytes(int count, const VALUE* given, VALUE self);
VALUE append_bytes(int count, const VALUE* given, VALUE self);
/// For a search that takes and gives positions.
VALUE find_bytes(int count, const VALUE* given, VALUE self);
/// A string equals any other with the same bytes, and one of one byte equals that number.
VALUE equal_to_byte(int count, const VALUE* given, VALUE self);

} // namespace molt::ruby
