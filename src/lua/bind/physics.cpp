#include "api/physics.h"

#include "lua/binder.h"

template void molt::api::declare_physics(molt::lua::Binder&);
