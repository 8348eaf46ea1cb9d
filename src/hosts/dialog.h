#pragma once

#include <string>
#include <string_view>

namespace molt {

/// Waits until the player closes it. It needs no window and no GPU, and does nothing if there is no display.
void show_error_dialog(const std::string& title, std::string_view message);
/// The same for what a game has to say.
void show_message_dialog(const std::string& title, std::string_view message);

} // namespace molt
