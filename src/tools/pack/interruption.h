#pragma once

namespace molt::tools {

/// While it lives, Ctrl-C and SIGTERM wait for `check`, so that what is half made can be removed.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    /// Throws if either has come.
    static void check();
    [[nodiscard]] static bool came();

private:
    using Handler = void (*)(int);
    Handler interrupt_, terminate_;
};

} // namespace molt::tools
