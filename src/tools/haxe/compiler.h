#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace molt::tools::haxe {

/// The program that MOLT_HAXE names, or else `haxe` on the PATH. Throws if there is none.
[[nodiscard]] std::filesystem::path find_compiler();

/// Runs the Haxe compiler. For one thread at a time, but for `cancel`.
class Compiler {
public:
    struct Result {
        bool succeeded = false;
        std::string messages; ///< Errors and warnings, and what macros printed.
    };

    /// Throws if there is no compiler.
    Compiler();
    ~Compiler();

    /// In a process that ends when it is done.
    [[nodiscard]] Result run(const std::vector<std::string>& arguments);

    /// In a server, which remembers what it has compiled. It goes by files' times in whole seconds, so it
    /// must be told which are `edited`. It talks over pipes, and ends when they close, however Molt ends.
    [[nodiscard]] Result ask_server(const std::vector<std::string>& arguments,
                                    std::span<const std::filesystem::path> edited);
    void stop_server();

    /// Makes the call under way, and all later ones, fail soon.
    void cancel() { cancelled_ = true; }

private:
    class Process;

    std::string program_;
    std::atomic<bool> cancelled_ = false;
    std::unique_ptr<Process> server_;
};

} // namespace molt::tools::haxe
