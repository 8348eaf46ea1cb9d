#include "rgss/api/tktk.h"
#include "ruby/binder.h"

template void molt::rgss::declare_tktk(molt::ruby::Binder&);
