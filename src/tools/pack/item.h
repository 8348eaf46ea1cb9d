#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace molt::tools {

/// A file on its way into a folder or an archive.
struct Item {
    std::filesystem::path source; ///< Where its bytes are, or empty if they are in `content`.
    std::string content;
    bool executable = false;
};

/// By path, with `/`. In a zip, one that ends in `/` is an empty folder.
using Items = std::map<std::string, Item>;

} // namespace molt::tools
