#include "api/effects.h"
#include "lua/binder.h"

template void molt::api::declare_effects(molt::lua::Binder&);
