#include "hosts/dialog.h"

#include "core/utf8.h"

#include <SDL3/SDL_messagebox.h>

namespace molt {
namespace {

/// SDL neither wraps nor scrolls, so a long message would push the button off the screen.
std::string fitted(std::string_view message) {
    constexpr int wrap_column = 72, most_columns = 90, most_lines = 20;
    std::string text;
    int column = 0, lines = 1;
    for (std::size_t at = 0; at < message.size();) {
        if (lines > most_lines) return text + "...";
        const std::size_t start = at;
        const char32_t c = next_character(message, at);
        const bool gap = c == '\n' || (c == ' ' && column >= wrap_column);
        if (!gap)
            text += c < ' ' ? " " : c == replacement_character ? "?" : message.substr(start, at - start);
        if (gap || ++column == most_columns) {
            text += '\n';
            column = 0;
            ++lines;
        }
    }
    return text;
}

} // namespace

void show_error_dialog(const std::string& title, std::string_view message) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, (title.empty() ? "Error" : title + ": error").c_str(),
                             fitted(message).c_str(), nullptr);
}

void show_message_dialog(const std::string& title, std::string_view message) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_INFORMATION, title.c_str(), fitted(message).c_str(), nullptr);
}

} // namespace molt
