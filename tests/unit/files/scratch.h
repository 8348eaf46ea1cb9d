#pragma once

#include "core/error.h"
#include "core/utf8.h"

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

/// A folder that lasts for one test. Its name has a space and non-ASCII letters, so that every test
/// covers those.
class Scratch {
public:
    Scratch() { std::filesystem::create_directories(root_); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    std::filesystem::path operator/(std::string_view path) const { return root_ / molt::to_path(path); }

    /// Empties the file and then fills it, as the simplest editors do.
    void write(std::string_view path, std::string_view content) const {
        std::filesystem::create_directories((*this / path).parent_path());
        std::ofstream(*this / path, std::ios::binary) << content;
    }

    void rename(std::string_view from, std::string_view to) const {
        std::filesystem::rename(*this / from, *this / to);
    }

    void remove(std::string_view path) const { std::filesystem::remove_all(*this / path); }

    void link(std::string_view path, const std::filesystem::path& target) const {
        std::filesystem::remove(*this / path);
        std::filesystem::create_symlink(target, *this / path);
    }

private:
    std::filesystem::path root_ = std::filesystem::canonical(std::filesystem::temp_directory_path()) /
                                  molt::to_path(molt::fmt("molt tést 試 {:x}", std::random_device()()));
};

/// The message of the `Error` that `action` throws.
template <class Action>
std::string error_of(Action action) {
    try {
        action();
    } catch (const molt::Error& error) {
        return error.what();
    }
    return "no error";
}
