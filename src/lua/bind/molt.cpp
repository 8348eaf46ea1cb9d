#include "api/molt.h"
#include "lua/binder.h"

template void molt::api::declare_molt(molt::lua::Binder&);
