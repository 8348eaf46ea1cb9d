#include "api/timers.h"

#include "lua/binder.h"

template void molt::api::declare_timers(molt::lua::Binder&);
