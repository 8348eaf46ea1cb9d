#include "rgss/api/files.h"
#include "ruby/binder.h"

template void molt::rgss::declare_files(molt::ruby::Binder&);
