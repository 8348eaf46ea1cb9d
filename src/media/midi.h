#pragma once

#include "media/sound.h"

#include <filesystem>

namespace molt {

/// The instruments that MIDI is played with.
class Soundfont;

/// These load the MIDI module. Each throws if that fails, or the file is no whole SF2 or SF3.
[[nodiscard]] std::shared_ptr<const Soundfont> load_soundfont(std::string bytes);
[[nodiscard]] std::shared_ptr<const Soundfont> open_soundfont(const std::filesystem::path& file);

[[nodiscard]] bool is_midi(std::string_view bytes);

/// A standard MIDI file, which is synthesised as it plays. It loops from its controller 111, if it has one.
/// With no soundfont it is silence of the same length.
[[nodiscard]] Clip decode_midi(std::string_view bytes, std::shared_ptr<const Soundfont> soundfont);

} // namespace molt
