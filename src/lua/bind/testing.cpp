#include "api/testing.h"
#include "lua/binder.h"

template void molt::api::declare_testing(molt::lua::Binder&);
