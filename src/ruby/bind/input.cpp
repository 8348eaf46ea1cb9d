#include "rgss/api/input.h"
#include "ruby/binder.h"

template void molt::rgss::declare_input(molt::ruby::Binder&);
