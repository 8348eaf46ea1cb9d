#include "api/save.h"
#include "lua/binder.h"

template void molt::api::declare_save(molt::lua::Binder&);
