#include "rgss/api/effects.h"
#include "ruby/binder.h"

template void molt::rgss::declare_effects(molt::ruby::Binder&);
