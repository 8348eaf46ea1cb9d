#pragma once

#include "core/function_ref.h"
#include "draw/passes/bindings.h"
#include "draw/passes/scratch.h"

namespace molt {

class Canvas;
class Copiers;

/// Records render passes, dispatches and copies, in order with the canvas's 2D drawing. Each call is checked
/// as it is made, and one that throws has recorded nothing.
///
///     passes.run({.colors = {&target, 1}, .own_depth = true}, [&] {
///         passes.bind(program).set_uniform("camera", camera);
///         passes.draw({.sources = {&mesh, 1}});
///     });
class Passes {
public:
    Passes(Canvas& canvas, gpu::DeviceSource& devices);
    ~Passes();

    [[nodiscard]] gpu::Device& device() const { return devices_.device(); }

    /// Calls `body`, whose draws go to the pass, as does its 2D drawing if the first target can take that.
    /// A pass may be interrupted by anything, even another pass, and then goes on.
    void run(const PassOptions& options, FunctionRef<void()> body);

    /// Starts a call, which `draw` or `dispatch` ends. Only `stream` may come between.
    Bindings& bind(const std::shared_ptr<gpu::Program>& program);
    /// Draws in the innermost pass, or else on the canvas's target. The canvas's clip applies.
    void draw(const DrawCall& call);
    /// Of where `draw` would land. The first throws if there is nowhere.
    [[nodiscard]] Size target_size() const;
    [[nodiscard]] bool has_depth() const;

    void dispatch(std::array<std::uint32_t, 3> groups);

    /// Room for data that lasts one frame, to be read as vertices, indices or storage. The caller fills in
    /// `bytes` before the next call of `stream` or `bind`.
    struct Streamed {
        BufferRange range;
        std::span<std::byte> bytes;
    };
    [[nodiscard]] Streamed stream(std::size_t size);

    /// `offset` is a multiple of 4, and `bytes` are padded to one with zeros.
    void write(const std::shared_ptr<Store>& store, std::uint32_t offset, std::span<const std::byte> bytes);
    /// Makes a sheet's smaller levels from its first, if it has any.
    void make_mipmaps(const std::shared_ptr<Sheet>& sheet, std::optional<int> only_layer = {});
    /// Copies a first level, or a buffer, on its way to the CPU. Depth comes as 32-bit floats.
    void read(const std::shared_ptr<Sheet>& sheet, int layer, std::shared_ptr<gpu::Download> download);
    void read(const std::shared_ptr<Store>& store, std::shared_ptr<gpu::Download> download);

    /// Working targets, kept from frame to frame. What one holds at first is not known.
    [[nodiscard]] ScratchSheets& scratch() { return scratch_; }
    [[nodiscard]] Canvas& canvas() { return canvas_; }
    [[nodiscard]] PassList& list() { return list_; }
    [[nodiscard]] Copiers& copiers();

    /// The filter of 2D drawing in a pass, and of the samplers that a call leaves out.
    void set_filter(gpu::Filter filter) { filter_ = filter; }
    /// Lets go of what only the last frame used.
    void end_frame();

private:
    struct OpenPass;

    /// Null if there is none, or the canvas has since been sent elsewhere.
    [[nodiscard]] OpenPass* innermost() const;
    void start_step(OpenPass& pass);
    void draw_in(OpenPass& pass, const DrawCall& call);
    [[nodiscard]] PassList::Call record(const gpu::PipelineKey& key, bool indexed);
    void add_step(PassList::Step step);
    /// Whether nothing, not even 2D drawing, has been recorded since there were this many steps.
    [[nodiscard]] bool is_last(std::size_t steps) const;
    [[nodiscard]] bool changed_since(const OpenPass& pass, const Sheet& sheet) const;

    Canvas& canvas_;
    gpu::DeviceSource& devices_;
    PassList list_;
    Bindings bindings_{list_};
    ScratchSheets scratch_;
    OpenPass* open_ = nullptr;
    std::unique_ptr<OpenPass> loose_; ///< For draws outside any pass.
    std::unique_ptr<Copiers> copiers_;
    gpu::Filter filter_ = gpu::Filter::Linear;
};

} // namespace molt
