#pragma once

// What packing must know of the decoders in browser/.

#include <string>
#include <string_view>

namespace molt {

/// Whether `bytes` start as JPEG, WebP, Ogg, FLAC or MP3 does, whose decoders the lean engine lacks.
[[nodiscard]] bool needs_full_engine(std::string_view bytes);

/// The same sound and loop in 16-bit PCM. Throws as `decode_sound` does.
[[nodiscard]] std::string as_plain_wav(std::string bytes);

} // namespace molt
