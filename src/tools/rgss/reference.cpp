#include "tools/rgss/reference.h"

#include "core/error.h"
#include "core/log.h"
#include "tools/rgss/listing.h"

#include <algorithm>

namespace molt::tools {

std::string rgss_reference(std::string_view format, const std::string& program) {
    using namespace rgss_api;
    if (format != "text" && format != "json" && format != "html")
        fail(R"(the reference comes as "text", "json" or "html", not "{}")", format);
    Listing listing;
    for (const int version : {1, 2, 3}) {
        add_declared(listing, version);
        add_written_in_ruby(listing, version, program);
    }
    for (const std::string& fault : listing.faults) Log().warn(fault);
    // RGSS's own come first, then its data, then Molt's additions.
    std::ranges::sort(listing.scopes, {}, [](const Scope& scope) {
        return std::pair(scope.name.starts_with("Molt::") ? 2
                         : scope.name.starts_with("RPG")  ? 1
                                                          : 0,
                         scope.name);
    });
    return format == "text" ? as_text(listing) : format == "json" ? as_json(listing) : as_html(listing);
}

} // namespace molt::tools
