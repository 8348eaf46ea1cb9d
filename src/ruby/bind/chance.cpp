#include "rgss/api/chance.h"
#include "ruby/binder.h"

template void molt::rgss::declare_chance(molt::ruby::Binder&);
