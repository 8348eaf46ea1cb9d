#include "rgss/api/base.h"
#include "ruby/binder.h"

template void molt::rgss::declare_base(molt::ruby::Binder&);
