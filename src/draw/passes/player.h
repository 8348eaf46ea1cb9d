#pragma once

#include "draw/passes/pass_list.h"
#include "gpu/bind_groups.h"
#include "gpu/commands.h"

namespace molt {

/// Turns the steps of a `PassList` into GPU commands: `begin`, `play` until all are done, submit, and `end`.
class PassPlayer {
public:
    explicit PassPlayer(gpu::Device& device);

    void begin(PassList& list);
    /// Records the steps not yet played of the first `steps`, and returns whether there were any.
    bool play(gpu::Commands& commands, std::size_t steps);
    /// Returns the number of draw calls made.
    int end();

private:
    /// A bind group of the setup in use, and how many dynamic offsets it takes.
    struct Group {
        WGPUBindGroupImpl* handle = nullptr;
        std::uint32_t offsets = 0;
    };

    void record(gpu::Commands& /*commands*/, std::monostate) {}
    void record(gpu::Commands& commands, const PassList::Render& step);
    void record(gpu::Commands& commands, const PassList::Compute& step);
    void record(gpu::Commands& commands, const PassList::Write& step);
    void record(gpu::Commands& commands, const PassList::Read& step);
    /// `before` is the previous call of the same pass, if there is one.
    void prepare(gpu::Commands& commands, const PassList::Call& call, const PassList::Call* before);
    void set_up(gpu::Commands& commands, const PassList::Setup& setup, const PassList::Setup* before);
    [[nodiscard]] const gpu::Buffer& buffer_of(const BufferRange& range);

    gpu::Device& device_;
    gpu::StreamBuffer stream_;
    gpu::BindGroups bind_groups_;
    const PassList* list_ = nullptr;
    std::size_t played_ = 0;
    int draw_calls_ = 0;
    std::vector<Group> groups_;
    std::vector<gpu::Bound> bound_;
};

} // namespace molt
