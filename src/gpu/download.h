#pragma once

#include "gpu/owned.h"

#include <string>

namespace molt::gpu {

class Buffer;
class Commands;
class Texture;

/// Bytes on their way from the GPU: `start`, `submitted`, and once the device has been polled enough, `take`.
class Download {
public:
    /// Of a flat texture's first level.
    void start(Commands& commands, const Texture& texture);
    void start(Commands& commands, const Buffer& buffer, std::size_t size);
    void submitted();
    /// Makes it fail, unless it was submitted.
    void abandon() {
        if (!state_) state_ = std::make_shared<State>(State::Failed);
    }

    /// Whether it was submitted and has arrived, or failed to.
    [[nodiscard]] bool ended() const { return state_ && *state_ != State::Waiting; }
    /// The rows, tightly packed. Throws unless they have arrived.
    [[nodiscard]] std::string take();

private:
    enum class State { Waiting, Arrived, Failed };

    void make_buffer(Commands& commands);

    Owned<WGPUBufferImpl> buffer_;
    std::size_t row_ = 0, stride_ = 0, rows_ = 0;
    std::shared_ptr<State> state_; ///< Shared with a callback, which may come after this has gone.
};

} // namespace molt::gpu
