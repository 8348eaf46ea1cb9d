#include "core/error.h"
#include "core/linked_modules.h"

namespace molt {

detail::ModuleEntry detail::find_module_entry(std::string_view feature, std::string_view file,
                                              const char* entry) {
    if (const ModuleEntry found = find_linked_module(entry)) return found;
    const std::string_view name = file.substr(0, file.find('.')).substr(std::string_view("molt_").size());
    molt::fail(
        R"({0} needs the module "{1}", which this game was packed without; pack it with the setting modules = {{ "{1}" }})",
        feature, name);
}

} // namespace molt
