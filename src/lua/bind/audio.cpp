#include "api/audio.h"

#include "lua/binder.h"

template void molt::api::declare_audio(molt::lua::Binder&);
