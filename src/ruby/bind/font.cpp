#include "rgss/api/font.h"
#include "ruby/binder.h"
#include "ruby/verbatim.h"

template void molt::rgss::declare_font(molt::ruby::Binder&);
