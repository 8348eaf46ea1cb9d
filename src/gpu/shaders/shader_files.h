#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace molt {
class Files;
}

namespace molt::gpu {

/// A game's files as one compilation sees them. It notes each path that it is asked about.
class ShaderFiles {
public:
    /// Gives a file's bytes, or throws.
    using Reader = std::function<std::string(const std::string& path)>;

    /// With a `reader`, sources come from that and not from `files`.
    ShaderFiles(const Files& files, std::set<std::string>& asked_for, Reader reader = {})
        : files_(files), asked_for_(asked_for), reader_(std::move(reader)) {}

    /// For what is no part of a shader's source.
    [[nodiscard]] const Files& unnoted() const { return files_; }

    [[nodiscard]] bool exists(const std::string& path) const;

    /// UTF-8 with no byte order mark. Every line, the last too, ends in `\n`.
    [[nodiscard]] std::string read(const std::string& path) const;

    /// Throws "path:line: what", with that line of the file under it.
    [[noreturn]] void fail_at(const std::string& path, int line, std::string_view what) const;

private:
    const Files& files_;
    std::set<std::string>& asked_for_;
    Reader reader_;
};

/// The normalised path that `name` means in the file `from`. Throws if it leads out of the game.
[[nodiscard]] std::string path_beside(std::string_view from, std::string_view name);

/// Throws "where: what", with `source` under it as line number `line`.
[[noreturn]] void fail_with_line(std::string_view where, std::string_view what, int line,
                                 std::string_view source);

} // namespace molt::gpu
