#include "api/collision.h"

#include "lua/binder.h"

template void molt::api::declare_collision(molt::lua::Binder&);
