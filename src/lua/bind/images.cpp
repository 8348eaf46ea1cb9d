#include "api/images.h"
#include "lua/binder.h"

template void molt::api::declare_images(molt::lua::Binder&);
