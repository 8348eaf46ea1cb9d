#include "files/same_name.h"

#include <SDL3/SDL_stdinc.h>

#include <string>

namespace molt {

bool same_but_for_case(std::string_view a, std::string_view b) {
    return SDL_strcasecmp(std::string(a).c_str(), std::string(b).c_str()) == 0;
}

} // namespace molt
