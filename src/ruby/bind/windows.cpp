#include "rgss/api/windows.h"
#include "ruby/binder.h"

template void molt::rgss::declare_windows(molt::ruby::Binder&);
