// What makes the lean web engine: it has no modules.

#include "core/linked_modules.h"

molt::detail::ModuleEntry molt::find_linked_module(std::string_view) {
    return nullptr;
}
