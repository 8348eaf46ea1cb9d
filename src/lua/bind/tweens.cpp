#include "api/tweens.h"

#include "lua/binder.h"

template void molt::api::declare_tweens(molt::lua::Binder&);
