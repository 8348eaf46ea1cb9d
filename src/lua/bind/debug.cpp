#include "api/debug.h"
#include "lua/binder.h"

template void molt::api::declare_debug(molt::lua::Binder&);
