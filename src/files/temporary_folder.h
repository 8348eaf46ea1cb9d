#pragma once

#include <filesystem>
#include <string_view>

namespace molt {

/// A new folder that only the user can read. It goes with this, with all that is in it.
class TemporaryFolder {
public:
    /// `purpose` is a word for its name, and for the error if it can't be made.
    explicit TemporaryFolder(std::string_view purpose);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const;

private:
    std::filesystem::path path_;
};

} // namespace molt
