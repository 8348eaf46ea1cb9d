#pragma once

#include "core/hash.h"

#include <optional>
#include <vector>

namespace molt {

/// What a watched game's files held before each edit, so that its past can be simulated again.
/// A *version* is the state of all of them between two edits.
class FileHistory {
public:
    /// None for a file that was missing.
    using Content = std::optional<std::string>;

    /// In bytes. A larger file is always read as it is now; images and sounds seldom decide a game.
    static constexpr std::size_t largest_text = std::size_t{16} << 20, largest_other = std::size_t{256} << 10;

    [[nodiscard]] int version() const { return version_; }
    int next_version() { return ++version_; }
    /// Of one version, the first note counts.
    void note(const std::string& path, std::optional<std::string_view> content);

    void show(int version) { shown_ = version; }
    void show_present() { shown_.reset(); }
    /// Null if the present is shown, or nothing is known of the file.
    [[nodiscard]] const Content* shown(const std::string& path) const;

private:
    struct Note {
        int version = 0;
        Content content;
        bool too_large = false;
    };

    StringMap<std::vector<Note>> files_;
    int version_ = 0;
    std::optional<int> shown_;
};

} // namespace molt
