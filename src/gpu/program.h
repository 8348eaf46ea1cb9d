#pragma once

#include "gpu/device.h"
#include "gpu/parameters.h"
#include "gpu/pipeline_key.h"

#include <map>

namespace molt::gpu {

/// Entry points that run together, either to draw or to compute, and the pipelines made from them.
class Program {
public:
    struct Entry {
        std::shared_ptr<const ShaderCode> code;
        const EntryPoint* point = nullptr; ///< Null for a stage that there isn't.
    };
    using Constants = std::map<std::string, double>;

    struct Pipeline {
        std::vector<Owned<WGPUBindGroupLayoutImpl>> layouts; ///< By group.
        Owned<WGPURenderPipelineImpl> render;
        Owned<WGPUComputePipelineImpl> compute;
        std::uint64_t id = 0; ///< Never used again by its device.
    };

    struct Variant {
        PipelineKey key;
        OnDevice<Pipeline> pipeline;
    };

    /// With no fragment stage it draws only depth. If the two are of different code, only one may have
    /// bindings.
    Program(Entry vertex, Entry fragment, Constants constants = {});
    explicit Program(Entry compute, Constants constants = {});

    /// The program of the engine's own WGSL, by the names of its entry points. `fragment` may be empty.
    [[nodiscard]] static std::shared_ptr<Program> builtin(const std::shared_ptr<const ShaderCode>& code,
                                                          std::string_view vertex, std::string_view fragment,
                                                          Constants constants = {});

    [[nodiscard]] const std::string& name() const { return last_entry().code->name; }
    [[nodiscard]] const ShaderCode& code() const;
    [[nodiscard]] const EntryPoint* entry(Stage stage) const {
        return entries_[static_cast<std::size_t>(stage)].point;
    }
    [[nodiscard]] const Parameters& parameters() const { return parameters_; }

    /// Makes the pipeline for `key` unless there is one. Throws if WebGPU refuses it.
    [[nodiscard]] const std::shared_ptr<Variant>& variant(Device& device, const PipelineKey& key);
    /// A variant's pipeline, made again if the device that it was made on has gone.
    [[nodiscard]] const Pipeline& pipeline(Device& device, Variant& variant);

    /// Throws unless some pipeline can be made of it, which shows that its stages agree.
    void try_out(Device& device);

private:
    using Modules = std::array<Owned<WGPUShaderModuleImpl>, 3>;

    [[nodiscard]] const Entry& last_entry() const;
    [[nodiscard]] const Override* unset_override() const;
    [[nodiscard]] Pipeline make_pipeline(Device& device, const PipelineKey& key);
    /// Throws if WebGPU has reported an error.
    void refuse(Device& device, std::string_view hint = {}) const;

    std::array<Entry, 3> entries_; ///< By stage.
    Constants constants_;
    Parameters parameters_;
    OnDevice<Modules> modules_;
    std::vector<std::shared_ptr<Variant>> variants_;
    std::size_t last_variant_ = 0;
};

} // namespace molt::gpu
