#include "api/physics3d.h"

#include "lua/binder.h"

template void molt::api::declare_physics3d(molt::lua::Binder&);
