#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace molt::gpu {

class ShaderFiles;

/// WGSL that was put together from several files, and knows where each of its lines came from.
class ShaderText {
public:
    /// Text that is all of one file.
    ShaderText(std::string_view name, std::string_view text);

    /// Reads `path`, and puts in place of each `#include "file"` that file, the first time it is named.
    ShaderText(const ShaderFiles& files, const std::string& path);

    /// Text that a compiler made from the file `name`, whose lines mean nothing to the user.
    [[nodiscard]] static ShaderText generated(std::string_view name, std::string_view text);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::string& name() const { return names_.front(); }

    /// Lines of `text()` count from 1. `part` is a view into it.
    [[nodiscard]] int line_of(std::string_view part) const;
    /// "file:line", or the file alone for line 0.
    [[nodiscard]] std::string where(int line) const;

    [[noreturn]] void fail_at(int line, std::string_view what) const;
    [[noreturn]] void fail_at(std::string_view part, std::string_view what) const {
        fail_at(line_of(part), what);
    }

private:
    struct Line {
        std::size_t start, file;
        int number; ///< 0 if it was generated.
    };

    void add_line(std::string_view line, std::size_t file, int number);
    void add_file(const ShaderFiles& files, const std::string& path, std::string_view content);
    void include(const ShaderFiles& files, const std::string& from, int number, std::string_view directive);

    std::string text_;
    std::vector<std::string> names_;
    std::vector<Line> lines_;
};

} // namespace molt::gpu
