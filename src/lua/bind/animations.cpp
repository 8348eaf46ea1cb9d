#include "api/animations.h"

#include "lua/binder.h"
#include "lua/convert_by_name.h"

template void molt::api::declare_animations(molt::lua::Binder&);
