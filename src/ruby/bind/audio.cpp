#include "rgss/api/audio.h"
#include "ruby/binder.h"

template void molt::rgss::declare_audio(molt::ruby::Binder&);
