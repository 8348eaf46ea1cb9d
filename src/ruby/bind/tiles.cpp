#include "rgss/api/tiles.h"
#include "ruby/binder.h"

template void molt::rgss::declare_tiles(molt::ruby::Binder&);
