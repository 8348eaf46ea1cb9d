#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace molt::gpu {

class ShaderFiles;

/// Source that was put together from several files, and knows where each of its lines came from.
class ShaderText {
public:
    /// Text that is all of one file.
    ShaderText(std::string_view name, std::string_view text);

    /// Reads the WGSL at `path`, and puts in place of each `#include "file"` that file, the first time it is
    /// named.
    ShaderText(const ShaderFiles& files, const std::string& path);

    /// Empty, for a compiler's output. Errors quote the user's lines from `files`, not those of this text.
    [[nodiscard]] static ShaderText derived(const ShaderFiles& files, const std::string& name);

    /// Adds a line that stands for line `number` of `file`, or for none of the user's if that is 0.
    void add_line(std::string_view line, const std::string& file, int number);

    /// The same lines with other text on them.
    [[nodiscard]] ShaderText edited(std::string_view text) const;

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
        int number;
    };

    void append(std::string_view line, std::size_t file, int number);
    [[nodiscard]] const Line* find(int line) const;
    void add_file(const ShaderFiles& files, const std::string& path, std::string_view content);
    void include(const ShaderFiles& files, const std::string& from, int number, std::string_view directive);

    const ShaderFiles* originals_ = nullptr;
    std::string text_;
    std::vector<std::string> names_;
    std::vector<Line> lines_;
    std::size_t bytes_read_ = 0;
};

} // namespace molt::gpu
