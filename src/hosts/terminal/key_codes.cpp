#include "hosts/terminal/key_codes.h"

#include "core/utf8.h"

#include <SDL3/SDL_scancode.h>

#include <array>

namespace molt::terminal {
namespace {

// In the order of their usages, from A. A character that is 1 holds a place.
constexpr std::string_view unshifted = "abcdefghijklmnopqrstuvwxyz1234567890\r\33\177\t -=[]\\\1;'`,./",
                           shifted = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\1\1\1\1\1_+{}|\1:\"~<>?";
/// From SDL_SCANCODE_KP_DIVIDE on.
constexpr std::string_view keypad = "/*-+\r1234567890.";
constexpr int first_private_code = 57344, last_private_code = 63743;

KeyReport keypad_key(char c) {
    const std::size_t at = keypad.find(c);
    return {.usage = at == std::string_view::npos ? 0 : SDL_SCANCODE_KP_DIVIDE + static_cast<int>(at),
            .text = c == '\r' ? "" : std::string(1, c)};
}

} // namespace

bool is_text(int code) {
    return code >= ' ' && (code < 0x7f || code >= 0xa0) && (code < 0xd800 || code > 0xdfff) &&
           code <= 0x10ffff;
}

KeyReport key_of_character(char32_t c) {
    if (c == '\n') c = '\r';
    if (c == '\b') c = 0x7f;
    KeyReport key;
    if (is_text(static_cast<int>(c))) append_character(key.text, c);
    if (c > 0x7f) return key;
    if (c < ' ' && c != '\r' && c != '\t' && c != '\33') {
        key.modifiers = ctrl_bit;
        c = c == 0 ? U' ' : c <= 26 ? c + 0x60 : c + 0x40;
    }
    std::size_t at = unshifted.find(static_cast<char>(c));
    if (at == std::string_view::npos) {
        at = shifted.find(static_cast<char>(c));
        key.modifiers |= shift_bit;
    }
    key.usage = SDL_SCANCODE_A + static_cast<int>(at);
    return key;
}

KeyReport key_of_letter(char letter) {
    switch (letter) {
    case 'A': return {SDL_SCANCODE_UP};
    case 'B': return {SDL_SCANCODE_DOWN};
    case 'C': return {SDL_SCANCODE_RIGHT};
    case 'D': return {SDL_SCANCODE_LEFT};
    case 'E': return {SDL_SCANCODE_KP_5};
    case 'F': return {SDL_SCANCODE_END};
    case 'H': return {SDL_SCANCODE_HOME};
    case 'Z': return {SDL_SCANCODE_TAB, shift_bit};
    default: return {letter >= 'P' && letter <= 'S' ? SDL_SCANCODE_F1 + (letter - 'P') : 0};
    }
}

KeyReport key_of_keypad(char letter) {
    if (letter == 'M') return keypad_key('\r');
    return letter >= 'j' && letter <= 'y' ? keypad_key(static_cast<char>(letter - 0x40)) : KeyReport();
}

KeyReport key_of_number(int number) {
    constexpr std::array editing{SDL_SCANCODE_HOME, SDL_SCANCODE_INSERT, SDL_SCANCODE_DELETE,
                                 SDL_SCANCODE_END,  SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEDOWN,
                                 SDL_SCANCODE_HOME, SDL_SCANCODE_END};
    if (number >= 1 && number <= 8) return {editing.at(static_cast<std::size_t>(number - 1))};
    if (number >= 11 && number <= 15) return {SDL_SCANCODE_F1 + number - 11};
    if (number >= 17 && number <= 21) return {SDL_SCANCODE_F6 + number - 17};
    if (number == 23 || number == 24) return {SDL_SCANCODE_F11 + number - 23};
    if (number == 29) return {SDL_SCANCODE_APPLICATION};
    return number > first_private_code ? key_of_code(number) : KeyReport();
}

KeyReport key_of_code(int code) {
    if (code <= 0) return {};
    if (code < first_private_code || code > last_private_code)
        return key_of_character(static_cast<char32_t>(code));

    constexpr int first_lock = 57358, first_keypad = 57399, first_modifier = 57441;
    constexpr std::array locks{SDL_SCANCODE_CAPSLOCK,    SDL_SCANCODE_SCROLLLOCK, SDL_SCANCODE_NUMLOCKCLEAR,
                               SDL_SCANCODE_PRINTSCREEN, SDL_SCANCODE_PAUSE,      SDL_SCANCODE_APPLICATION};
    // The keys that type, and then the same keys as they are with Num Lock off.
    constexpr std::string_view typing = "0123456789./*-+\r=,", moving = "468293710.5";
    // Each side has shift, ctrl, alt, super, hyper and meta. AltGr follows.
    constexpr std::array<int, 13> modifiers{
        SDL_SCANCODE_LSHIFT, SDL_SCANCODE_LCTRL, SDL_SCANCODE_LALT, SDL_SCANCODE_LGUI, 0, 0,
        SDL_SCANCODE_RSHIFT, SDL_SCANCODE_RCTRL, SDL_SCANCODE_RALT, SDL_SCANCODE_RGUI, 0, 0,
        SDL_SCANCODE_RALT};
    const auto past = [code](int first) { return static_cast<std::size_t>(code - first); };
    if (past(first_lock) < locks.size()) return {locks.at(past(first_lock))};
    if (past(first_modifier) < modifiers.size()) return {modifiers.at(past(first_modifier))};
    const std::size_t at = past(first_keypad);
    if (at < typing.size()) return keypad_key(typing[at]);
    return {at - typing.size() < moving.size() ? keypad_key(moving[at - typing.size()]).usage : 0};
}

} // namespace molt::terminal
