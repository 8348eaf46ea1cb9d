#pragma once

#include "core/hash.h"

#include <optional>
#include <vector>

namespace molt {

/// What a watched game has found in its files, so that its past can be simulated again.
/// A *version* is the state of all of them, and lasts until one is found to have changed.
class FileHistory {
public:
    /// None for a file that was missing.
    using Content = std::optional<std::string>;

    /// In bytes. Content that isn't kept is read as it is now. Once `budget` is spent, only text and
    /// small files are still kept, since images and sounds seldom decide a game. Beyond `most`, all is
    /// forgotten.
    static constexpr std::size_t largest = std::size_t{16} << 20, budget = std::size_t{128} << 20,
                                 small = std::size_t{256} << 10, most = std::size_t{256} << 20;

    /// About how much memory it takes.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    /// Whether it has passed `most`, and so has nothing to show from then on.
    [[nodiscard]] bool forgotten() const { return forgotten_; }

    [[nodiscard]] int version() const { return version_; }
    /// The first note of a file holds for all earlier versions too.
    void note(const std::string& path, std::optional<std::string_view> content);
    /// Whether a file that is there has yet to be noted as such.
    [[nodiscard]] bool lacks(const std::string& path) const;

    void show(int version) { shown_ = version; }
    void show_present() { shown_.reset(); }
    /// Null if the present is shown, or nothing is known of the file.
    [[nodiscard]] const Content* shown(const std::string& path) const;

private:
    struct Note {
        int version = 0;
        Content content;
        bool kept = true;
    };

    StringMap<std::vector<Note>> files_;
    std::size_t bytes_ = 0;
    int version_ = 0;
    std::optional<int> shown_;
    bool forgotten_ = false;
};

} // namespace molt
