#pragma once

#include <array>
#include <csetjmp>
#include <string_view>

namespace molt {

/// The way out of libpng and libjpeg, whose error callbacks may not return. An exception can't
/// portably cross C frames, so this is a `longjmp`, and that runs no destructors.
class ErrorJump {
public:
    /// False if `calls` was left by `leave`. It must own nothing that has a destructor.
    template <class Calls>
    [[nodiscard]] bool run(const Calls& calls) {
        if (setjmp(target_) != 0) return false; // NOLINT(modernize-avoid-setjmp-longjmp)
        calls();
        return true;
    }

    /// Only from inside `run`.
    [[noreturn]] void leave(std::string_view cause) {
        length_ = cause.copy(cause_.data(), cause_.size());
        std::longjmp(target_, 1); // NOLINT(modernize-avoid-setjmp-longjmp)
    }

    [[nodiscard]] std::string_view cause() const { return {cause_.data(), length_}; }

private:
    std::jmp_buf target_{};
    std::array<char, 200> cause_{};
    std::size_t length_ = 0;
};

} // namespace molt
