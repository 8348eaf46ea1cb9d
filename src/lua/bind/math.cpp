#include "api/math.h"
#include "lua/binder.h"

template void molt::api::declare_math(molt::lua::Binder&);
