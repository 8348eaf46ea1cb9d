#pragma once

// The parts of media/ that are modules natively. In a browser, browser/ has the same tables.

#include "media/sound/module.h"
#include "media/svg_module.h"

namespace molt {

// Each throws if its module can't be loaded.
const MoltSvgModule& svg_module();
const MoltSoundModule& sound_module();

} // namespace molt
