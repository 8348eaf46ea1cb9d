#include "api/term.h"
#include "lua/binder.h"

template void molt::api::declare_term(molt::lua::Binder&);
