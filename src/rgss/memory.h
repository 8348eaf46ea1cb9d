#pragma once

#include "rgss/object.h"

namespace molt::rgss {

/// Thrown before anything has changed, so the call can be made again once garbage has been collected.
class MemoryFull : public Error {
public:
    using Error::Error;
};

/// What one large object, such as a bitmap, takes of the memory that a game's may take between them.
class MemoryShare {
public:
    MemoryShare() = default;
    MemoryShare(const MemoryShare&) = delete;
    MemoryShare& operator=(const MemoryShare&) = delete;
    ~MemoryShare() { release(); }

    /// Throws `MemoryFull` if `resize` would.
    void check(Runtime& runtime, std::uint64_t bytes) const;
    /// The collector hears of it too.
    void resize(Runtime& runtime, std::uint64_t bytes);
    void release();

    /// Of all the shares, in bytes.
    [[nodiscard]] static std::uint64_t total(Runtime& runtime);
    [[nodiscard]] static std::uint64_t limit(Runtime& runtime);

private:
    std::shared_ptr<std::uint64_t> total_; ///< A share may outlive the runtime's parts.
    std::uint64_t bytes_ = 0;
};

} // namespace molt::rgss
