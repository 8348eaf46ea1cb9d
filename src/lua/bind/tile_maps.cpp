#include "api/tile_maps.h"

#include "lua/binder.h"
#include "lua/convert_by_name.h"

template void molt::api::declare_tile_maps(molt::lua::Binder&);
