#include "rgss/api/bitmap.h"
#include "ruby/binder.h"

template void molt::rgss::declare_bitmap(molt::ruby::Binder&);
