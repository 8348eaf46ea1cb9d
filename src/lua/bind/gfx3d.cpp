#include "api/gfx3d.h"

#include "lua/binder.h"

template void molt::api::declare_gfx3d(molt::lua::Binder&);
