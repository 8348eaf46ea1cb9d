#include "rgss/api/gpu.h"
#include "ruby/binder.h"
#include "ruby/unsigned.h"

template void molt::rgss::declare_gpu(molt::ruby::Binder&);
