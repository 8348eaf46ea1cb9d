#pragma once

#include "core/handle.h"
#include "gpu/download.h"
#include "gpu/formats.h"
#include "media/pixels.h"

#include <deque>

namespace molt {

/// A copy of a texture or a buffer, on its way to the CPU or arrived.
struct Readback {
    /// What the alpha of a picture means.
    enum class Alpha { Straight, Premultiplied, Ignored };

    int holds = 0;
    std::int64_t id = 0;
    Size size; ///< Empty for a buffer.
    gpu::Format format = gpu::Format::Rgba8;
    Alpha alpha = Alpha::Straight;
    gpu::Scalar scalar = gpu::Scalar::F32; ///< Of a buffer's numbers.

    std::shared_ptr<gpu::Download> download; ///< Null once it has ended.
    std::string data, problem;

    // These throw unless it has arrived.

    [[nodiscard]] const std::string& bytes() const;
    /// A texture's channels as they are stored, bytes being from 0 to 1; or a buffer's contents as `as`.
    [[nodiscard]] std::vector<double> numbers(std::optional<gpu::Scalar> as) const;
    /// With straight alpha. Channels that the format lacks are 0, and alpha 1.
    [[nodiscard]] std::array<double, 4> pixel(int x, int y) const;
    /// Clamped to bytes. One channel is shown as grey.
    [[nodiscard]] Pixels picture() const;

private:
    [[nodiscard]] double channel(std::size_t index) const;
};

/// The readbacks that a game has asked for. They end in the order asked.
class Readbacks {
public:
    /// Gives it its id. The caller has recorded its download.
    Handle<Readback> add(Readback readback);

    [[nodiscard]] Readback* find(Handle<Readback> handle) const { return pool_.find(handle); }
    [[nodiscard]] std::size_t under_way() const { return queue_.size(); }

    /// Takes in those that have arrived since the device was last polled, and frees those that nothing holds.
    /// At least `leaving` stay under way. Returns whether so much has come lately that a script's garbage is
    /// worth collecting.
    bool collect(std::size_t leaving);

private:
    Pool<Readback> pool_;
    std::deque<Handle<Readback>> queue_;
    std::int64_t last_id_ = 0;
    std::size_t bytes_lately_ = 0;
};

} // namespace molt
