#include "rgss/api/sprites.h"
#include "ruby/binder.h"

template void molt::rgss::declare_sprites(molt::ruby::Binder&);
