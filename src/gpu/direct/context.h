#pragma once

// This folder is WebGPU in its own shape, for scripts that write their own layouts and command buffers.
// wgpu-native finds most mistakes, and aborts on the rest. So each call here first checks for those, and a
// call that is wrong in either way throws an `Error`.

#include "gpu/device.h"

#include <map>
#include <utility>

namespace molt::gpu::direct {

/// What a game's objects share. The device must outlive every call, but needn't outlive the objects.
class Context {
public:
    explicit Context(Device& of_device) : device(of_device) {}

    Device& device;

    /// Throws what WebGPU has reported since the last check.
    void check(std::string_view doing) const;
    /// After a write to the queue, which holds a copy until something is submitted.
    void queued(std::size_t bytes);

private:
    friend class Resource;

    std::size_t resources_ = 0, queued_bytes_ = 0;
};

using SharedContext = std::shared_ptr<Context>;

/// Something that takes a driver's memory, of which there can be only so many.
class Resource {
public:
    explicit Resource(SharedContext context);
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    virtual ~Resource() { --context_->resources_; }

    /// Just before the GPU is given work that uses it. Throws if it can't be used.
    virtual void prepare() {}
    /// Just after the GPU has been given work that may change it.
    virtual void written() {}

    [[nodiscard]] const SharedContext& context() const { return context_; }
    [[nodiscard]] Device& device() const { return context_->device; }

private:
    SharedContext context_;
};

/// What some commands use, and whether they may change each.
using Uses = std::map<std::shared_ptr<Resource>, bool>;

[[noreturn]] void fail_missing(std::string_view what);

/// Throws if a descriptor has no such object.
template <class T>
T& required(const std::shared_ptr<T>& object, std::string_view what) {
    if (!object) fail_missing(what);
    return *object;
}

/// Throws unless `value` is from `least` to `most`.
void check_range(std::string_view what, std::uint64_t value, std::uint64_t least, std::uint64_t most);
void check_multiple(std::string_view what, std::uint64_t value, std::uint64_t step);
/// Throws unless it is finite, as a float.
[[nodiscard]] float finite(std::string_view what, double value);

} // namespace molt::gpu::direct
