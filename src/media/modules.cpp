#include "media/modules.h"

#include "core/module.h"

namespace molt {

const MoltSvgModule& svg_module() {
    return load_module<MoltSvgModule>("SVG", MOLT_SVG_MODULE, molt_svg_entry_name);
}

const MoltSoundModule& sound_module() {
    return load_module<MoltSoundModule>("sound", MOLT_SOUND_MODULE, molt_sound_entry_name);
}

} // namespace molt
