#include "rgss/api/images.h"
#include "ruby/binder.h"

template void molt::rgss::declare_images(molt::ruby::Binder&);
