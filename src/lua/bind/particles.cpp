#include "api/particles.h"

#include "lua/binder.h"

template void molt::api::declare_particles(molt::lua::Binder&);
