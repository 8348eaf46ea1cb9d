#include "api/window.h"
#include "lua/binder.h"

template void molt::api::declare_window(molt::lua::Binder&);
