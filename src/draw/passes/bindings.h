#pragma once

#include "draw/passes/pass_list.h"

namespace molt {

/// Gathers what one draw or dispatch gives its program, by the names that the shader uses. A wrong name or
/// value throws an error that lists the right ones. A name that is declared but never read is accepted.
class Bindings {
public:
    using Parameter = gpu::Parameters::Parameter;

    explicit Bindings(PassList& list) : list_(list) {}

    /// A uniform, or a member of one, from bytes that are laid out as the shader has it.
    void set_bytes(std::string_view name, std::span<const std::byte> bytes);
    void set_uniform(std::string_view name, const auto& value) {
        set_bytes(name, std::as_bytes(std::span(&value, 1)));
    }
    void set_texture(std::string_view name, const std::shared_ptr<Sheet>& sheet) {
        set_texture(find(name), sheet);
    }
    void set_sampler(std::string_view name, const gpu::SamplerState& sampler) {
        set_sampler(find(name), sampler);
    }
    void set_buffer(std::string_view name, const BufferRange& range) { set_buffer(find(name), range); }

    /// Sets a scalar or a vector only if the shader has it and it has no value yet. Numbers left over are
    /// dropped.
    void offer(std::string_view name, std::span<const double> numbers);
    /// The names of the textures that the shader reads and that have no value yet.
    [[nodiscard]] std::vector<std::string_view> missing_textures() const;
    /// Whether every uniform has a value.
    [[nodiscard]] bool has_all_uniforms() const;
    /// Makes zero the value of the uniforms that have none.
    void zero_the_rest();
    /// The sampler that stands in for those that are given none. It starts clamped, with the game's filter.
    void set_default_sampler(const gpu::SamplerState& sampler) { default_sampler_ = sampler; }

    // The same by parameter, for reading a script's values.

    [[nodiscard]] const gpu::Program& program() const { return *program_; }
    [[nodiscard]] const Parameter& find(std::string_view name) const;
    /// Where the value of a uniform that is read goes, which then counts as set. Fill it in at once.
    [[nodiscard]] std::span<std::byte> bytes_for(const Parameter& parameter);
    void set_texture(const Parameter& parameter, const std::shared_ptr<Sheet>& sheet, int mip = -1);
    void set_sampler(const Parameter& parameter, const gpu::SamplerState& sampler);
    void set_buffer(const Parameter& parameter, const BufferRange& range);
    /// Throws an error that says what `parameter` is, goes on with `problem`, and lists the shader's
    /// bindings.
    [[noreturn]] void refuse(const Parameter& parameter, std::string_view problem) const;

private:
    friend class Passes;

    void start(const std::shared_ptr<gpu::Program>& program, const gpu::Device& device);
    /// Checks that nothing is missing, and fills in the samplers. Returns `PipelineKey::unfiltered`.
    std::uint64_t finish();
    /// The slots of the textures that a sampler may be used with: "x" for "x_sampler", or else `all`.
    [[nodiscard]] std::uint64_t textures_of(const Parameter& sampler, std::uint64_t all) const;
    void mark(const Parameter& parameter);
    [[nodiscard]] bool missing(const Parameter& parameter) const;

    PassList& list_;
    std::shared_ptr<gpu::Program> program_;
    const gpu::Device* device_ = nullptr;
    std::vector<PassList::Resource> resources_; ///< By slot.
    std::vector<std::uint32_t> offsets_;        ///< By slot: where a uniform's bytes are in the stream.
    std::vector<std::uint8_t> given_;           ///< By parameter.
    gpu::SamplerState default_sampler_;
};

} // namespace molt
