#include "rgss/api/nodes.h"
#include "ruby/binder.h"

template void molt::rgss::declare_nodes(molt::ruby::Binder&);
