#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace molt {

/// One mounted folder or zip. All paths given to it are normalised.
class Source {
public:
    enum class Kind {
        Missing,
        Folder,
        File,
        Unreadable, ///< Something else, such as a pipe. `read` says what.
    };

    virtual ~Source() = default;

    [[nodiscard]] virtual Kind kind(const std::string& path) const = 0;

    /// For a path that is neither missing nor a folder.
    [[nodiscard]] virtual std::string read(const std::string& path) const = 0;

    /// Appends the files and folders in `folder`, in any order, with `/` after those of folders.
    virtual void list(const std::string& folder, std::vector<std::string>& names) const = 0;

    /// The absolute folder in which edits can happen, or an empty path if there is none.
    [[nodiscard]] virtual std::filesystem::path editable_folder() const { return {}; }
};

[[nodiscard]] std::unique_ptr<Source> open_folder(const std::filesystem::path& folder);

/// Throws if `file` is not a zip, or is damaged or encrypted.
[[nodiscard]] std::unique_ptr<Source> open_zip(const std::filesystem::path& file);

} // namespace molt
