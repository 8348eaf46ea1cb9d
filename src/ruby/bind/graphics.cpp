#include "rgss/api/graphics.h"
#include "ruby/binder.h"

template void molt::rgss::declare_graphics(molt::ruby::Binder&);
