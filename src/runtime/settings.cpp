#include "runtime/settings.h"

#include "core/error.h"
#include "core/module.h"
#include "core/suggest.h"
#include "media/pixels.h"

#include <algorithm>

namespace molt {

void Settings::check() const {
    const auto require = [](std::string_view name, double value, double least, double most) {
        if (!(value >= least && value <= most))
            fail("{} must be from {} to {}, not {}", name, least, most, value);
    };
    require("width", width, 1, max_image_side);
    require("height", height, 1, max_image_side);
    require("rate", rate, 1, 1000);
    require("time_limit", time_limit, 0.1, 86400);
    require("readback_depth", readback_depth, 1, 32);
    for (const std::string& name : modules)
        if (std::ranges::find(module_names, name) == module_names.end())
            fail("modules can be {}, not \"{}\"", quoted_list(module_names), name);
}

} // namespace molt
