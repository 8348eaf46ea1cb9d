#include "api/files.h"
#include "lua/binder.h"

template void molt::api::declare_files(molt::lua::Binder&);
