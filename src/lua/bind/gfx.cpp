#include "api/gfx.h"
#include "lua/binder.h"

template void molt::api::declare_gfx(molt::lua::Binder&);
