#pragma once

#include "api/files.h"
#include "api/game.h"
#include "api/gfx.h"
#include "api/images.h"
#include "api/input.h"
#include "api/molt.h"
#include "api/window.h"

namespace molt::api {

/// Shows `api` all that scripts can call. core/api.h says what it must offer.
void declare_all(auto& api) {
    declare_molt(api);
    declare_gfx(api);
    declare_images(api);
    declare_input(api);
    declare_files(api);
    declare_window(api);
    declare_callbacks(api);
}

} // namespace molt::api
