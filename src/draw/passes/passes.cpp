#include "draw/passes/passes.h"

#include "core/error.h"
#include "core/scoped.h"
#include "draw/canvas.h"
#include "draw/passes/checks.h"
#include "draw/passes/copiers.h"
#include "draw/passes/vertex_feed.h"
#include "draw/suits_2d.h"

namespace molt {
namespace {

/// lavapipe maps a page for each bind group that is set with an offset, and keeps them to the end of the
/// pass. At the kernel's limit of 65,530 mappings it crashes.
constexpr std::uint32_t max_calls_per_step = 2048;

template <class T>
std::uint32_t count_of(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// The first vertex or index, how many, and how many instances.
std::array<std::uint32_t, 3> counts_of(const DrawCall& call, const VertexFeed& feed) {
    const std::optional<std::uint32_t> held =
        call.indices ? std::optional(call.indices->size / (call.wide_indices ? 4 : 2)) : feed.vertices;
    if (!held && !call.count) fail(R"(with no "vertices" or "indices", give a "count" of vertices)");
    const std::uint64_t end = std::uint64_t{call.first} + call.count.value_or(0);
    if (end > held.value_or(INT32_MAX))
        fail("it would draw {} up to {}, and there are {}", call.indices ? "indices" : "vertices", end,
             held.value_or(INT32_MAX));
    const std::uint32_t instances = call.instance_count.value_or(feed.instances.value_or(1));
    if (instances > feed.instances.value_or(INT32_MAX))
        fail("it would draw {} instances, and there are {}", instances, feed.instances.value_or(INT32_MAX));
    return {call.first, call.count ? *call.count : *held - call.first, instances};
}

} // namespace

/// A pass that the script is in. It takes as many steps as it is interrupted.
struct Passes::OpenPass {
    PassList::Render targets;
    gpu::PassFormats formats;
    Size size;
    std::size_t canvas_level = 0;

    /// Its latest step, as the number of steps up to and with it. 0 before the first.
    std::size_t steps = 0;
    std::uint64_t resets = 0;
    bool sealed = false; ///< Whether that step must have no more draws.

    std::array<ScratchSheets::Loan, gpu::max_color_targets + 1> loans;
    std::array<bool, gpu::max_color_targets> primed{}; ///< Whether a target's samples hold its picture.
};

Passes::Passes(Canvas& canvas, gpu::DeviceSource& devices) : canvas_(canvas), devices_(devices) {}

Passes::~Passes() = default;

Copiers& Passes::copiers() {
    if (!copiers_) copiers_ = std::make_unique<Copiers>();
    return *copiers_;
}

void Passes::add_step(PassList::Step step) {
    if (list_.steps.size() == PassList::max_steps)
        fail("too much drawing: a frame has at most {} passes and copies", PassList::max_steps);
    list_.steps.push_back(std::move(step));
    canvas_.list().follow_steps(count_of(list_.steps));
}

bool Passes::is_last(std::size_t steps) const {
    return steps != 0 && steps == list_.steps.size() && !canvas_.list().has_drawn_after(steps);
}

void Passes::run(const PassOptions& options, FunctionRef<void()> body) {
    // Apart, since GCC destroys a nested aggregate twice if a later initialiser throws.
    const Size size = check_targets(options);
    OpenPass pass{.targets = {.depth = options.depth,
                              .clear_depth = options.clear_depth,
                              .clear_stencil = options.clear_stencil,
                              .layer = options.layer,
                              .mip = options.mip},
                  .size = size};
    gpu::PassFormats& formats = pass.formats;
    formats.samples = static_cast<std::uint8_t>(options.samples);
    const auto borrow = [&](std::size_t loan, gpu::Format format) {
        pass.loans[loan] = scratch_.borrow({.size = pass.size, .format = format, .samples = options.samples});
        return pass.loans[loan].sheet();
    };
    for (const ColorTarget& given : options.colors) {
        const std::size_t i = formats.color_count++;
        ColorTarget& color = pass.targets.colors[i] = given;
        formats.colors[i] = color.sheet->shape().format;
        pass.primed[i] = color.clear || color.samples;
        if (options.samples > color.sheet->shape().samples && !color.samples)
            color.samples = borrow(i, formats.colors[i]);
    }
    if (options.own_depth) {
        pass.targets.depth = borrow(gpu::max_color_targets, gpu::Format::DepthStencil);
        pass.targets.clear_depth = options.clear_depth.value_or(1.f);
        pass.targets.clear_stencil = options.clear_stencil.value_or(0);
    }
    formats.has_depth = pass.targets.depth != nullptr;
    if (formats.has_depth) formats.depth = pass.targets.depth->shape().format;

    {
        const std::shared_ptr<Sheet>& first = pass.targets.colors[0].sheet;
        const auto picture = first && suits_2d(*first) && options.mip == 0 ? first : nullptr;
        const Canvas::Scope scope = picture && picture == canvas_.target()
                                        ? Canvas::Scope(canvas_)
                                        : Canvas::Scope(canvas_, picture, filter_);
        pass.canvas_level = canvas_.level();
        const Scoped innermost(open_, &pass);
        start_step(pass);
        body();
    }
    if (options.mip == 0)
        for (const ColorTarget& color : options.colors) make_mipmaps(color.sheet, options.layer);
}

bool Passes::changed_since(const OpenPass& pass, const Sheet& sheet) const {
    if (pass.resets != list_.resets || canvas_.list().has_drawn_after(pass.steps, &sheet)) return true;
    return std::ranges::any_of(std::span(list_.steps).subspan(pass.steps), [&](const PassList::Step& step) {
        const auto* render = std::get_if<PassList::Render>(&step);
        return render ? render->draws_onto(sheet)
                      : std::holds_alternative<PassList::Compute>(step) && sheet.shape().storage;
    });
}

void Passes::start_step(OpenPass& pass) {
    for (std::size_t i = 0; i < pass.formats.color_count; ++i) {
        const ColorTarget& color = pass.targets.colors[i];
        if (!color.samples || (pass.steps == 0 ? pass.primed[i] : !changed_since(pass, *color.sheet)))
            continue;
        const ColorTarget samples{color.samples};
        const gpu::TextureShape& shape = color.sheet->shape();
        run({.colors = {&samples, 1}, .samples = pass.formats.samples}, [&] {
            copiers().copy(*this, color.sheet, shape.layers > 1 ? pass.targets.layer : 0,
                           shape.mips > 1 ? pass.targets.mip : 0);
        });
    }
    pass.targets.calls = {count_of(list_.calls), 0};
    add_step(pass.targets);
    for (ColorTarget& color : pass.targets.colors) color.clear.reset();
    pass.targets.clear_depth.reset();
    pass.targets.clear_stencil.reset();
    pass.steps = list_.steps.size();
    pass.resets = list_.resets;
    pass.sealed = false;
}

Bindings& Passes::bind(const std::shared_ptr<gpu::Program>& program) {
    bindings_.start(program, device());
    bindings_.set_default_sampler({filter_});
    return bindings_;
}

PassList::Call Passes::record(const gpu::PipelineKey& key, bool indexed) {
    if (list_.calls.size() == PassList::max_calls)
        fail("too much drawing: a frame has at most {} draws and dispatches", PassList::max_calls);
    const std::shared_ptr<gpu::Program>& program = bindings_.program_;
    const auto& variant = program->variant(device(), key);
    const std::vector<PassList::Resource>& resources = bindings_.resources_;
    const PassList::Setup* last = list_.setups.empty() ? nullptr : &list_.setups.back();
    if (!last || last->variant != variant ||
        !std::ranges::equal(std::span(list_.resources).subspan(last->first_resource), resources)) {
        list_.setups.push_back({program, variant, count_of(list_.resources), indexed});
        list_.resources.insert(list_.resources.end(), resources.begin(), resources.end());
    }
    const PassList::Call call{.setup = count_of(list_.setups) - 1, .first_offset = count_of(list_.offsets)};
    const std::span slots = program->parameters().slots();
    for (std::size_t i = 0; i < slots.size(); ++i)
        if (slots[i].dynamic) list_.offsets.push_back(bindings_.offsets_[i]);
    return call;
}

Passes::OpenPass* Passes::innermost() const {
    return open_ && open_->canvas_level == canvas_.level() ? open_ : nullptr;
}

Size Passes::target_size() const {
    if (const OpenPass* pass = innermost()) return pass->size;
    if (!canvas_.active()) fail("there is nothing to draw on here; draw in game.draw, or inside gpu.pass");
    return canvas_.target()->size();
}

bool Passes::has_depth() const {
    const OpenPass* pass = innermost();
    return pass && pass->formats.has_depth;
}

void Passes::draw(const DrawCall& call) {
    if (OpenPass* pass = innermost()) {
        draw_in(*pass, call);
        return;
    }
    const Size size = target_size();
    // A run of draws outside any pass shares one, until something else is recorded.
    const std::shared_ptr<Sheet>& target = canvas_.target();
    if (!loose_) loose_ = std::make_unique<OpenPass>();
    if (loose_->targets.colors[0].sheet != target) {
        *loose_ = {};
        loose_->targets.colors[0].sheet = target;
        loose_->formats.colors[loose_->formats.color_count++] = target->shape().format;
        loose_->size = size;
    }
    draw_in(*loose_, call);
}

void Passes::draw_in(OpenPass& pass, const DrawCall& call) {
    const gpu::Program& program = bindings_.program();
    const VertexFeed feed(*program.entry(gpu::Stage::Vertex), call.sources);
    const std::array<std::uint32_t, 3> counts = counts_of(call, feed);
    gpu::PipelineKey key{bindings_.finish(), pass.formats, call.state, feed.layout, call.wide_indices};
    settle_state(key.state, program, pass.formats);
    if (call.viewport) check_viewport(*call.viewport);

    std::vector<PassList::Resource>& resources = bindings_.resources_;
    for (std::size_t i = 0; i < feed.layout.buffer_count; ++i)
        resources.push_back({.range = call.sources[feed.sources[i]].range});
    if (call.indices) resources.push_back({.range = *call.indices});
    const bool writes = check_hazards(program, resources, &pass.targets);

    const PixelRect whole{0, 0, pass.size.width, pass.size.height};
    PassList::Call recorded = record(key, call.indices.has_value());
    recorded.counts = counts;
    recorded.scissor = canvas_.active() ? canvas_.clip_area() : whole;
    recorded.viewport = call.viewport.value_or(whole);
    recorded.stencil_reference = call.stencil_reference;
    if (counts[1] == 0 || counts[2] == 0 || recorded.scissor.empty()) return;

    // WebGPU lets nothing in a pass read what any of its draws writes, so such a draw has a step to itself.
    if (writes || pass.sealed || pass.resets != list_.resets || !is_last(pass.steps)) start_step(pass);
    list_.calls.push_back(recorded);
    pass.sealed =
        ++std::get<PassList::Render>(list_.steps.back()).calls.count == max_calls_per_step || writes;
}

void Passes::dispatch(std::array<std::uint32_t, 3> groups) {
    if (const std::uint32_t most = device().limits().workgroups; std::ranges::max(groups) > most)
        fail("a dispatch can have {} workgroups along an axis, and this has {}", most,
             std::ranges::max(groups));
    const gpu::PipelineKey key{.unfiltered = bindings_.finish()};
    check_hazards(bindings_.program(), bindings_.resources_, nullptr);
    PassList::Call recorded = record(key, false);
    recorded.counts = groups;
    if (std::ranges::min(groups) == 0) return;

    const auto* last =
        is_last(list_.steps.size()) ? std::get_if<PassList::Compute>(&list_.steps.back()) : nullptr;
    if (!last || last->calls.count == max_calls_per_step)
        add_step(PassList::Compute{{count_of(list_.calls), 0}});
    list_.calls.push_back(recorded);
    ++std::get<PassList::Compute>(list_.steps.back()).calls.count;

    const std::span slots = bindings_.program().parameters().slots();
    const std::size_t first = list_.setups.back().first_resource;
    for (std::size_t i = 0; i < slots.size(); ++i)
        if (slots[i].binding->kind == gpu::Binding::Kind::StorageTexture)
            make_mipmaps(std::shared_ptr(list_.resources[first + i].sheet)); // a copy, since the list grows
}

Passes::Streamed Passes::stream(std::size_t size) {
    const std::uint32_t offset = list_.allocate(size);
    return {{nullptr, offset, static_cast<std::uint32_t>(size)}, list_.stream().subspan(offset, size)};
}

void Passes::write(const std::shared_ptr<Store>& store, std::uint32_t offset,
                   std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    const Streamed copy = stream(round_up(bytes.size(), 4));
    std::ranges::fill(std::ranges::copy(bytes, copy.bytes.begin()).out, copy.bytes.end(), std::byte());
    add_step(PassList::Write{copy.range.offset, {store, offset, copy.range.size}});
}

void Passes::make_mipmaps(const std::shared_ptr<Sheet>& sheet, std::optional<int> only_layer) {
    const gpu::TextureShape& shape = sheet->shape();
    if (shape.mips == 1) return;
    const ColorTarget target{sheet};
    for (int layer = 0; layer < shape.layers; ++layer) {
        if (only_layer && shape.layers > 1 && layer != *only_layer) continue;
        for (int mip = 1; mip < shape.mips; ++mip)
            run({.colors = {&target, 1}, .layer = layer, .mip = mip},
                [&] { copiers().copy(*this, sheet, layer, mip - 1, true); });
    }
}

void Passes::read(const std::shared_ptr<Sheet>& sheet, int layer, std::shared_ptr<gpu::Download> download) {
    const gpu::TextureShape& shape = sheet->shape();
    if (shape.samples > 1) fail("a multisampled depth texture can't be read");
    if (layer < 0 || layer >= shape.layers)
        fail("there is no layer {}: the texture's go from 0 to {}", layer, shape.layers - 1);
    if (shape.dimension == gpu::Dimension::Flat && !is_depth(shape.format)) {
        add_step(PassList::Read{sheet, nullptr, std::move(download)});
        return;
    }
    // OpenGL copies neither depth nor the faces of a cube, so these are drawn onto a plain target first.
    const ScratchSheets::Loan plain = scratch_.borrow(
        {.size = shape.size, .format = is_depth(shape.format) ? gpu::Format::R32f : shape.format});
    const ColorTarget target{plain.sheet()};
    run({.colors = {&target, 1}}, [&] { copiers().copy(*this, sheet, layer, 0); });
    add_step(PassList::Read{plain.sheet(), nullptr, std::move(download)});
}

void Passes::read(const std::shared_ptr<Store>& store, std::shared_ptr<gpu::Download> download) {
    add_step(PassList::Read{nullptr, store, std::move(download)});
}

void Passes::end_frame() {
    scratch_.end_frame();
    if (loose_) *loose_ = {};
    bindings_.program_.reset();
    bindings_.resources_.clear();
}

} // namespace molt
