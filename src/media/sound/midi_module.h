#pragma once

// The C interface between midi.cpp and the module that holds FluidSynth. No exception crosses.

#include <cstddef>
#include <cstdint>

extern "C" {

/// For one thread at a time. Those with one soundfont share its samples.
struct MoltSynth;

/// A file's path, or if that is null, its bytes.
struct MoltSoundfont {
    const char* path;
    const char* bytes;
    std::size_t size;
};

struct MoltMidiModule {
    /// Null if the soundfont can't be read. It must outlast the result, at the same address.
    MoltSynth* (*open)(const MoltSoundfont* soundfont, int rate);
    /// A message as `Score::Event` has it.
    void (*send)(MoltSynth* synth, const std::uint8_t* message, std::size_t size);
    /// Silences it at once, and sets every channel as it was at the start.
    void (*reset)(MoltSynth* synth);
    /// Interleaved stereo.
    void (*render)(MoltSynth* synth, float* out, std::size_t frames);
    void (*close)(MoltSynth* synth);
};
}

/// The module's one export, which returns its table. Its number goes up with any change to this file's types.
inline constexpr const char* molt_midi_entry_name = "molt_midi_module_1";
