#pragma once

// Which physical key a terminal's codes stand for. Each gives a `usage` of 0 for a code that it doesn't know.

#include "hosts/terminal/reports.h"

namespace molt::terminal {

/// The key and modifiers that send this character, or control character, on a US keyboard.
[[nodiscard]] KeyReport key_of_character(char32_t c);
/// For the last byte of a sequence like ESC [ A or ESC O P.
[[nodiscard]] KeyReport key_of_letter(char letter);
/// For the last byte of ESC O p and the like, from the keypad.
[[nodiscard]] KeyReport key_of_keypad(char letter);
/// For the number in ESC [ 15 ~.
[[nodiscard]] KeyReport key_of_number(int number);
/// For the number in ESC [ 97 u: a character, or one of kitty's codes for keys that have none.
[[nodiscard]] KeyReport key_of_code(int code);

[[nodiscard]] bool is_text(int code);

} // namespace molt::terminal
