#include "media/sound/midi_module.h"

#include <array>
#include <cstdio>
#include <cstring>
#include <fluidsynth.h>
#include <new>

struct MoltSynth {
    fluid_settings_t* settings = nullptr;
    fluid_synth_t* synth = nullptr;
};

namespace {

/// FluidSynth's own 0.2 is far quieter than a game's other music.
constexpr double gain = 0.5;

// FluidSynth tells a loader nothing but a name, so the name of a soundfont in memory is its address.

struct MemoryFile {
    const MoltSoundfont* soundfont = nullptr;
    fluid_long_long_t at = 0;

    [[nodiscard]] fluid_long_long_t size() const { return static_cast<fluid_long_long_t>(soundfont->size); }
};

void* open_memory(const char* name) {
    void* address = nullptr;
    if (std::sscanf(name, "memory:%p", &address) != 1) return nullptr;
    return new (std::nothrow) MemoryFile{static_cast<const MoltSoundfont*>(address)};
}

int read_memory(void* out, fluid_long_long_t count, void* handle) {
    MemoryFile& file = *static_cast<MemoryFile*>(handle);
    if (count < 0 || count > file.size() - file.at) return FLUID_FAILED;
    std::memcpy(out, file.soundfont->bytes + file.at, static_cast<std::size_t>(count));
    file.at += count;
    return FLUID_OK;
}

int seek_memory(void* handle, fluid_long_long_t offset, int origin) {
    MemoryFile& file = *static_cast<MemoryFile*>(handle);
    const fluid_long_long_t to = offset + (origin == SEEK_CUR   ? file.at
                                           : origin == SEEK_END ? file.size()
                                                                : 0);
    if (to < 0 || to > file.size()) return FLUID_FAILED;
    file.at = to;
    return FLUID_OK;
}

fluid_long_long_t tell_memory(void* handle) {
    return static_cast<MemoryFile*>(handle)->at;
}

int close_memory(void* handle) {
    delete static_cast<MemoryFile*>(handle);
    return FLUID_OK;
}

bool load(const MoltSynth& made, const MoltSoundfont& soundfont) {
    if (soundfont.path) return fluid_synth_sfload(made.synth, soundfont.path, 1) != FLUID_FAILED;
    fluid_sfloader_t* loader = new_fluid_defsfloader(made.settings);
    if (!loader) return false;
    fluid_sfloader_set_callbacks(loader, open_memory, read_memory, seek_memory, tell_memory, close_memory);
    fluid_synth_add_sfloader(made.synth, loader);
    std::array<char, 32> name{};
    std::snprintf(name.data(), name.size(), "memory:%p", static_cast<const void*>(&soundfont));
    return fluid_synth_sfload(made.synth, name.data(), 1) != FLUID_FAILED;
}

void close_synth(MoltSynth* made) {
    if (!made) return;
    delete_fluid_synth(made->synth);
    delete_fluid_settings(made->settings);
    delete made;
}

MoltSynth* open_synth(const MoltSoundfont* soundfont, int rate) {
    auto* made = new (std::nothrow) MoltSynth{new_fluid_settings()};
    if (made && made->settings) {
        fluid_settings_setnum(made->settings, "synth.sample-rate", rate);
        fluid_settings_setnum(made->settings, "synth.gain", gain);
        fluid_settings_setint(made->settings, "synth.lock-memory", 0);
        fluid_settings_setint(made->settings, "synth.threadsafe-api", 0);
        made->synth = new_fluid_synth(made->settings);
    }
    if (made && made->synth && load(*made, *soundfont)) return made;
    close_synth(made);
    return nullptr;
}

void send(MoltSynth* made, const std::uint8_t* message, std::size_t size) {
    fluid_synth_t* synth = made->synth;
    const int channel = message[0] & 0x0f;
    switch (message[0] & 0xf0) {
    case 0x80: fluid_synth_noteoff(synth, channel, message[1]); break;
    case 0x90: fluid_synth_noteon(synth, channel, message[1], message[2]); break;
    case 0xa0: fluid_synth_key_pressure(synth, channel, message[1], message[2]); break;
    case 0xb0: fluid_synth_cc(synth, channel, message[1], message[2]); break;
    case 0xc0: fluid_synth_program_change(synth, channel, message[1]); break;
    case 0xd0: fluid_synth_channel_pressure(synth, channel, message[1]); break;
    case 0xe0: fluid_synth_pitch_bend(synth, channel, message[1] | message[2] << 7); break;
    default:
        fluid_synth_sysex(synth, reinterpret_cast<const char*>(message + 1), static_cast<int>(size - 1),
                          nullptr, nullptr, nullptr, 0);
    }
}

void reset(MoltSynth* made) {
    fluid_synth_system_reset(made->synth);
}

void render(MoltSynth* made, float* out, std::size_t frames) {
    fluid_synth_write_float(made->synth, static_cast<int>(frames), out, 0, 2, out, 1, 2);
}

constexpr MoltMidiModule functions{open_synth, send, reset, render, close_synth};

} // namespace

extern "C" const MoltMidiModule* molt_midi_module_1() {
    // Molt does the playing, and says what is wrong in its own words.
    std::array<const char*, 1> no_drivers{};
    fluid_audio_driver_register(no_drivers.data());
    for (int level = 0; level < LAST_LOG_LEVEL; ++level) fluid_set_log_function(level, nullptr, nullptr);
    return &functions;
}
