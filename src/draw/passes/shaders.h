#pragma once

#include "core/function_ref.h"
#include "draw/resource_cache.h"
#include "gpu/program.h"
#include "gpu/shaders/compiler.h"

#include <optional>

namespace molt {

class Passes;

/// Which of a file's entry points to use, where it has several of a stage, and the values of its overrides.
struct ShaderChoice {
    std::string vertex, fragment, compute;
    gpu::Program::Constants constants;
};

/// One or two files, compiled.
struct ShaderSource {
    std::vector<std::string> paths;
    std::set<std::string> files; ///< Those, and what they include or look for.
    std::shared_ptr<const gpu::ShaderCode> code;
    std::shared_ptr<const gpu::ShaderCode> earlier; ///< To go back to, if a browser refuses `code` late.
};

/// A game's shader. A reload puts new programs in it, so ask for them at each use.
struct LoadedShader : Resource {
    /// A program, or else why there is none.
    struct Use {
        std::shared_ptr<gpu::Program> program;
        std::string problem;
        mutable std::uint64_t uses = 0; ///< How often `get` has given it.

        [[nodiscard]] const std::shared_ptr<gpu::Program>& get() const;
    };

    std::shared_ptr<ShaderSource> source;
    ShaderChoice choice;
    Use render, compute;

    /// Why its choice doesn't suit the latest code. The script may have been saved with another choice, so
    /// this is told only once the old programs are used again.
    struct Outdated {
        std::string problem;
        std::uint64_t uses = 0;
    };
    std::optional<Outdated> outdated;
    bool full_screen =
        false; ///< Whether it has only a fragment stage, and so `Copiers::full_screen` for a vertex stage.
};

/// All of a game's shaders.
class Shaders {
public:
    Shaders(const Files& files, Passes& passes) : compiler_(files), passes_(passes) {}

    /// Compiles and checks a file, or a pair, unless that has been done. A failure is not cached.
    [[nodiscard]] Handle<LoadedShader> load(std::string_view path, std::string_view second_path = {},
                                            const ShaderChoice& choice = {});

    /// Compiles again the shaders that use any of `saved`. One that fails keeps its old programs, and its
    /// files are taken out of `saved`.
    void reload(std::vector<std::string>& saved);
    /// For when a browser has refused code that was taken on trust. A shader with an earlier version goes
    /// back to that, as after a failed reload. For one with none this throws, and so does each use of it.
    void judge_again();
    /// Hears why a reload failed, and later with "" that the matter is over. `topic` is the same both times.
    std::function<void(const std::string& topic, std::string_view problem)> on_problem;

    [[nodiscard]] LoadedShader* find(Handle<LoadedShader> handle) const { return cache_.find(handle); }
    [[nodiscard]] std::size_t size() const { return cache_.size(); }
    /// Tells of the outdated shaders that were used.
    void end_frame();
    /// See `ResourceCache::age`.
    bool age();

private:
    std::string_view key(std::string_view path, std::string_view second_path, const ShaderChoice& choice);
    [[nodiscard]] std::shared_ptr<ShaderSource> source_for(std::vector<std::string> paths);
    void compile(ShaderSource& source);
    /// Gives `shader` the programs of its source's code, or throws and leaves it as it is.
    void choose(LoadedShader& shader);
    /// What WebGPU has against the source's code or its shaders, or "".
    [[nodiscard]] std::string find_fault(const std::shared_ptr<ShaderSource>& source);
    /// Returns whether `step` succeeded.
    bool attempt(const std::string& topic, FunctionRef<void()> step) const;

    gpu::ShaderCompiler compiler_;
    Passes& passes_;
    ResourceCache<LoadedShader> cache_;
    std::vector<std::shared_ptr<ShaderSource>> sources_;
    bool any_outdated_ = false;
    std::string key_; ///< Reused, so that a lookup allocates nothing.
};

} // namespace molt
