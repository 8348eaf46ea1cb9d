#include "rgss/api/values.h"
#include "ruby/binder.h"

template void molt::rgss::declare_values(molt::ruby::Binder&);
