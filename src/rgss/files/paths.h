#pragma once

#include "rgss/runtime.h"

#include <optional>

namespace molt::rgss {

/// Finds a game's files as RGSS on Windows does: in any letter case, with either slash, and in its archive,
/// its folder or an RTP.
class Paths final : public Part {
public:
    /// Which extensions a name may leave out.
    enum class Use { Exact, Image, Sound };

    struct File {
        std::string path; ///< As `Part::file_saved` would be told it, if it is in the game's folder.
        std::string bytes;
    };

    explicit Paths(Runtime& runtime);

    /// Throws a `Failure` of the kind `NoEntry` if there is none. With `--placeholders`, a missing image or
    /// sound gives nothing instead, and a warning.
    [[nodiscard]] std::optional<File> read(std::string_view name, Use use);
    /// The names of the files in a folder, from all those places.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder);

private:
    Runtime& runtime_;
};

} // namespace molt::rgss
