#include "api/gpu.h"
#include "lua/binder.h"

template void molt::api::declare_gpu(molt::lua::Binder&);
