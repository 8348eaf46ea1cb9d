#include "api/world.h"

#include "lua/binder.h"

template void molt::api::declare_world(molt::lua::Binder&);
