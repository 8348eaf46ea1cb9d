#pragma once

// miniaudio, for the copies of dr_wav, dr_flac and dr_mp3 that it carries. It declares those only within its
// implementation, so each file that includes this gets a private copy, and compiles just what it calls.

#define MINIAUDIO_IMPLEMENTATION
#define MA_API static inline
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_THREADING
#define MA_DR_MP3_FLOAT_OUTPUT
#define MA_DR_WAV_LIBSNDFILE_COMPAT // or 8-bit silence would not be 0
// decode_sound has the limit on the rate, and this one on channels is libsndfile's.
#define MA_DR_WAV_MAX_SAMPLE_RATE 0x7fffffff
#define MA_DR_WAV_MAX_CHANNELS 1024

#include <miniaudio.h>
