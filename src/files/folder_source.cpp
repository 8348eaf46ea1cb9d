#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "files/path.h"
#include "files/source.h"

namespace molt {
namespace {

namespace fs = std::filesystem;

class FolderSource final : public Source {
public:
    explicit FolderSource(fs::path root) : root_(std::move(root)) {}

    [[nodiscard]] Kind kind(const std::string& path) const override {
        std::error_code error;
        switch (fs::status(locate(path), error).type()) {
        case fs::file_type::not_found: return Kind::Missing;
        case fs::file_type::directory: return Kind::Folder;
        case fs::file_type::regular: return Kind::File;
        default: return Kind::Unreadable;
        }
    }

    [[nodiscard]] std::string read(const std::string& path) const override {
        return read_file(locate(path), path);
    }

    void list(const std::string& folder, std::vector<std::string>& names) const override {
        std::error_code error;
        for (fs::directory_iterator entry(locate(folder), error), end; !error && entry != end;
             entry.increment(error)) {
            const std::string name = to_utf8(entry->path().filename());
            std::error_code ignored;
            if (entry->is_symlink(ignored) &&
                !stays_inside(folder.empty() ? name : fmt("{}/{}", folder, name)))
                continue;
            if (entry->is_directory(ignored)) names.push_back(name + '/');
            if (entry->is_regular_file(ignored)) names.push_back(name);
        }
    }

    [[nodiscard]] fs::path editable_folder() const override { return root_; }

private:
    [[nodiscard]] fs::path locate(const std::string& path) const {
        return confine(root_, path, "game folder");
    }

    [[nodiscard]] bool stays_inside(const std::string& path) const {
        try {
            return !locate(path).empty();
        } catch (const Error&) {
            return false;
        }
    }

    fs::path root_;
};

} // namespace

std::unique_ptr<Source> open_folder(const fs::path& folder) {
    std::error_code error;
    fs::path root = fs::absolute(folder, error);
    if (error) fail("{}: can't be opened: {}", to_utf8(folder), error.message());
    return std::make_unique<FolderSource>(std::move(root));
}

} // namespace molt
