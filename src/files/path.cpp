#include "files/path.h"

#include "core/error.h"
#include "core/utf8.h"

#include <algorithm>
#include <vector>

namespace molt {
namespace {

namespace fs = std::filesystem;

/// Linux's own limit for one lookup.
constexpr int max_links = 40;

bool starts_with_drive(std::string_view path) {
    if (path.size() < 2 || path[1] != ':') return false;
    return (path[0] >= 'a' && path[0] <= 'z') || (path[0] >= 'A' && path[0] <= 'Z');
}

/// Puts the names of `path` on a stack, with the first on top.
void push_names(std::vector<fs::path>& stack, const fs::path& path) {
    const auto bottom = static_cast<std::ptrdiff_t>(stack.size());
    for (const fs::path& name : path.relative_path())
        if (!name.empty() && name != ".") stack.push_back(name);
    std::reverse(stack.begin() + bottom, stack.end());
}

} // namespace

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string normalize_path(std::string_view path) {
    if (path.size() > max_path_length)
        fail("{}...: the path is longer than {} bytes", path.substr(0, 40), max_path_length);
    if (const std::size_t nul = path.find('\0'); nul != std::string_view::npos)
        fail("{}\\0...: a path can't contain a NUL byte", path.substr(0, nul));

    std::string normal;
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find_first_of("/\\", start), path.size());
        const std::string_view name = path.substr(start, end - start);
        if (end == 0 || (normal.empty() && starts_with_drive(name)))
            fail("{}: the path is absolute; use one relative to the game folder", path);
        if (name == "..") {
            if (normal.empty()) fail("{}: the path leads out of the game folder", path);
            const std::size_t slash = normal.rfind('/');
            normal.resize(slash == std::string::npos ? 0 : slash);
        } else if (!name.empty() && name != ".") {
            if (!normal.empty()) normal += '/';
            normal += name;
        }
        start = end + 1;
    }
    return normal;
}

fs::path resolve_links(const fs::path& path, const LookupVisitor& visit) {
    fs::path reached = path.root_path();
    std::vector<fs::path> waiting;
    push_names(waiting, path);
    for (int links = 0; !waiting.empty();) {
        const fs::path name = std::move(waiting.back());
        waiting.pop_back();
        if (name == "..") {
            reached = reached.parent_path();
            continue;
        }
        if (visit) visit(reached, name, waiting.empty());
        std::error_code not_a_link;
        const fs::path target = fs::read_symlink(reached / name, not_a_link);
        if (not_a_link) {
            reached /= name;
            continue;
        }
        if (++links > max_links) return {};
        if (target.has_root_path()) reached = target.root_path();
        push_names(waiting, target);
    }
    return reached;
}

fs::path confine(const fs::path& root, std::string_view path, std::string_view root_name) {
    // The root is resolved every time, since it may itself be a link that is pointed elsewhere.
    const fs::path real_root = resolve_links(root);
    const fs::path real = real_root.empty() ? real_root : resolve_links(real_root / to_path(path));
    if (real.empty()) fail("{}: its symbolic links form a loop", path);
    if (!is_within(real, real_root)) fail("{}: a symbolic link leads out of the {}", path, root_name);
    return real;
}

} // namespace molt
