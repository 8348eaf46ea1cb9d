#pragma once

#include "core/function_ref.h"

#include <optional>
#include <string>
#include <string_view>

namespace molt {

class Engine;

/// One named save, whose body is a script VM's business. It never destroys what it can't read: a damaged file
/// is first copied aside, and one from a newer Molt is an error to read, write or remove.
class SaveSlot {
public:
    /// In bytes.
    static constexpr std::size_t longest_name = 100;

    /// Throws unless `name` can be a file's.
    SaveSlot(Engine& engine, std::string_view name);

    /// In the game's data folder.
    [[nodiscard]] const std::string& path() const { return path_; }

    /// Gives `decode`, which may throw `SaveDamage`, the body of `file`: the bytes that were found at `path`.
    /// A damaged file also stays where it is, so that no later read finds "no save".
    void open(std::string_view file, FunctionRef<void(std::string_view body)> decode) const;
    /// For when no file was found. Throws unless that means that there is no save.
    void check_missing() const;
    void write(std::string_view body) const;
    /// Returns whether there was one.
    [[nodiscard]] bool remove() const;

private:
    [[nodiscard]] std::string_view body_of(std::string_view file) const;
    /// Makes it safe to replace the file, and returns whether there is one.
    [[nodiscard]] bool make_way() const;
    /// Returns the path of the copy.
    [[nodiscard]] std::string keep_aside(std::string_view file) const;
    [[nodiscard]] std::optional<std::string> load(const std::string& path) const;
    void store(const std::string& path, std::string_view content) const;

    Engine& engine_;
    std::string name_, path_;
};

} // namespace molt
