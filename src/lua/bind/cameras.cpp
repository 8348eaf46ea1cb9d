#include "api/cameras.h"

#include "lua/binder.h"

template void molt::api::declare_cameras(molt::lua::Binder&);
