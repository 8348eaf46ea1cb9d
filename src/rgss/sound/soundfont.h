#pragma once

#include "media/midi.h"

namespace molt::rgss {

class Runtime;

/// The first that loads of the ini's, the game's Fonts/Default.sf2 and the system's, or null. It warns of
/// each that it passes over.
[[nodiscard]] std::shared_ptr<const Soundfont> find_soundfont(Runtime& runtime);

} // namespace molt::rgss
