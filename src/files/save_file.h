#pragma once

// What surrounds a save's value in its file: a version and a checksum. docs/saves.md has the format.

#include "core/error.h"

namespace molt {

inline constexpr unsigned save_version = 1;

/// Its message reads on from "the save is damaged: ".
class SaveDamage : public Error {
public:
    using Error::Error;
};

struct SaveFile {
    unsigned version = 0;
    std::string_view body;

    /// Takes a file of any version. Throws `SaveDamage`.
    [[nodiscard]] static SaveFile parse(std::string_view bytes);
    /// The whole file for `body`, in the present version.
    [[nodiscard]] static std::string wrap(std::string_view body);
};

} // namespace molt
