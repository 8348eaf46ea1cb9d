#include "api/curves.h"
#include "lua/binder.h"

template void molt::api::declare_curves(molt::lua::Binder&);
