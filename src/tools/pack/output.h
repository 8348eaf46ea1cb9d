#pragma once

#include "tools/pack/item.h"

namespace molt::tools {

/// Where a pack goes. It is made in a hidden folder, there or nearby, and appears whole or not at all.
class Output {
public:
    /// A program may go into a .tar.gz, and a site into a .zip.
    enum class Kind { Program, Site };

    /// Throws if something is at `given` that isn't an empty folder, or an earlier pack as it was made.
    Output(const std::filesystem::path& given, Kind kind);
    ~Output();
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    /// Absolute, with no links.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// A folder that goes with this object.
    [[nodiscard]] const std::filesystem::path& scratch() const { return scratch_; }

    /// Returns its size in bytes. A .tar.gz has the items inside the folder `top`.
    std::uintmax_t publish(Items items, const std::string& top = "");

private:
    void check_replaceable() const;

    std::string name_;
    std::filesystem::path path_, scratch_;
    Kind kind_;
    bool archive_;
};

/// Whether it is a folder or an archive that `molt pack` made, or one unpacked from such an archive.
[[nodiscard]] bool is_pack(const std::filesystem::path& path);

} // namespace molt::tools
