#include "api/input.h"
#include "lua/binder.h"

template void molt::api::declare_input(molt::lua::Binder&);
