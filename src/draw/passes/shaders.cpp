#include "draw/passes/shaders.h"

#include "core/error.h"
#include "core/suggest.h"
#include "draw/passes/copiers.h"
#include "draw/passes/passes.h"
#include "files/path.h"
#include "gpu/shaders/validate.h"

#include <utility>

namespace molt {
namespace {

using gpu::Stage;

/// The code is good, but has nothing that answers to a `ShaderChoice`.
class WrongChoice : public Error {
public:
    using Error::Error;
};

/// The entry point of a stage, if there is only one that it could be.
struct Pick {
    gpu::Program::Entry entry;
    std::string ambiguity;
};

Pick pick(const std::shared_ptr<const gpu::ShaderCode>& code, Stage stage, std::string_view wanted) {
    const std::string_view word =
        std::array{"vertex", "fragment", "compute"}[static_cast<std::size_t>(stage)];
    std::vector<std::string_view> names;
    const gpu::EntryPoint* found = nullptr;
    for (const gpu::EntryPoint& point : code->entry_points) {
        if (point.stage != stage) continue;
        names.push_back(point.name);
        if (wanted.empty() || point.name == wanted) found = &point;
    }
    if (!wanted.empty() && !found)
        throw WrongChoice(
            fmt("{} has no {} entry point \"{}\"{}", code->name, word, wanted, suggestion(wanted, names)));
    if (!wanted.empty() || names.size() < 2) return {{code, found}};
    return {{},
            fmt("{} has several {} entry points; give gpu.shader the option {} = {}", code->name, word, word,
                quoted_list(names))};
}

void check_constants(const gpu::ShaderCode& code, const gpu::Program::Constants& constants) {
    std::vector<std::string_view> names;
    names.reserve(code.overrides.size());
    for (const gpu::Override& each : code.overrides) names.push_back(each.name);
    for (const auto& [name, value] : constants)
        if (std::ranges::find(names, name) == names.end())
            throw WrongChoice(fmt("{} has no override \"{}\"{}", code.name, name, suggestion(name, names)));
}

std::string topic_of(const ShaderSource& source) {
    return "/shader " + source.code->name; // no path starts so
}

} // namespace

const std::shared_ptr<gpu::Program>& LoadedShader::Use::get() const {
    if (!program) throw Error(problem);
    ++uses;
    return program;
}

std::string_view Shaders::key(std::string_view path, std::string_view second_path,
                              const ShaderChoice& choice) {
    key_ = path;
    for (const std::string_view part :
         std::array<std::string_view, 4>{second_path, choice.vertex, choice.fragment, choice.compute})
        (key_ += '\0') += part;
    for (const auto& [name, value] : choice.constants) (key_ += '\0') += fmt("{}={}", name, value);
    return key_;
}

Handle<LoadedShader> Shaders::load(std::string_view path, std::string_view second_path,
                                   const ShaderChoice& choice) {
    if (const Handle<LoadedShader> known = cache_.ask(key(path, second_path, choice))) return known;
    std::vector<std::string> paths{normalize_path(path)};
    if (!second_path.empty()) paths.push_back(normalize_path(second_path));
    const std::string normal(key(paths[0], paths.size() > 1 ? paths[1] : "", choice));
    if (const Handle<LoadedShader> known = cache_.ask(normal)) return known;

    LoadedShader shader{.source = source_for(std::move(paths)), .choice = choice};
    choose(shader);
    return cache_.add(normal, std::move(shader));
}

std::shared_ptr<ShaderSource> Shaders::source_for(std::vector<std::string> paths) {
    for (const std::shared_ptr<ShaderSource>& source : sources_)
        if (source->paths == paths) return source;
    ShaderSource source{std::move(paths)};
    compile(source);
    return sources_.emplace_back(std::make_shared<ShaderSource>(std::move(source)));
}

void Shaders::compile(ShaderSource& source) {
    // After a failure both the old files and the new are worth watching.
    std::set<std::string> files;
    try {
        auto code =
            std::make_shared<gpu::ShaderCode>(compiler_.compile(passes_.device(), source.paths, files));
        source.earlier = std::exchange(source.code, std::move(code));
    } catch (const Error&) {
        source.files.merge(files);
        throw;
    }
    source.files = std::move(files);
}

void Shaders::choose(LoadedShader& shader) {
    const std::shared_ptr<const gpu::ShaderCode>& code = shader.source->code;
    const ShaderChoice& choice = shader.choice;
    check_constants(*code, choice.constants);
    const Pick vertex = pick(code, Stage::Vertex, choice.vertex),
               fragment = pick(code, Stage::Fragment, choice.fragment),
               kernel = pick(code, Stage::Compute, choice.compute);

    LoadedShader::Use render{.problem = vertex.ambiguity.empty() ? fragment.ambiguity : vertex.ambiguity};
    LoadedShader::Use compute{.problem = kernel.ambiguity};
    const bool full_screen = render.problem.empty() && !vertex.entry.point && fragment.entry.point;
    if (full_screen) {
        // It may be meant for another file's vertex stage, so a mismatch with this one waits for a draw.
        try {
            render.program = std::make_shared<gpu::Program>(passes_.copiers().full_screen(), fragment.entry,
                                                            choice.constants);
        } catch (const Error& error) {
            render.problem = error.what();
        }
    } else if (render.problem.empty() && vertex.entry.point) {
        render.program = std::make_shared<gpu::Program>(vertex.entry, fragment.entry, choice.constants);
    } else if (render.problem.empty()) {
        render.problem = fmt("{} has no vertex or fragment entry point to draw with", code->name);
    }
    if (kernel.entry.point)
        compute.program = std::make_shared<gpu::Program>(kernel.entry, choice.constants);
    else if (compute.problem.empty())
        compute.problem = fmt("{} has no compute entry point", code->name);

    for (const auto& [now, before] :
         {std::pair(&render, &shader.render), std::pair(&compute, &shader.compute)}) {
        if (now->program) now->program->try_out(passes_.device());
        if (!now->program && before->uses > 0) throw WrongChoice(now->problem);
    }
    shader.render = std::move(render);
    shader.compute = std::move(compute);
    shader.full_screen = full_screen;
}

bool Shaders::attempt(const std::string& topic, FunctionRef<void()> step) const {
    std::string problem;
    try {
        step();
    } catch (const Error& error) {
        problem = error.what();
    }
    on_problem(topic, problem);
    return problem.empty();
}

void Shaders::reload(std::vector<std::string>& saved) {
    std::set<std::string> broken;
    for (const std::shared_ptr<ShaderSource>& source : sources_) {
        if (std::ranges::none_of(saved,
                                 [&](const std::string& path) { return source->files.contains(path); }))
            continue;
        bool good = attempt(topic_of(*source), [&] { compile(*source); });
        cache_.each([&, compiled = good](Handle<LoadedShader>, LoadedShader& shader) {
            if (!compiled || shader.source != source) return;
            good &= attempt(shader.key, [&] {
                shader.outdated.reset();
                try {
                    choose(shader);
                } catch (const WrongChoice& wrong) {
                    shader.outdated = {wrong.what(), shader.render.uses + shader.compute.uses};
                    any_outdated_ = true;
                }
            });
        });
        if (!good) broken.insert(source->files.begin(), source->files.end());
    }
    std::erase_if(saved, [&](const std::string& path) { return broken.contains(path); });
}

std::string Shaders::find_fault(const std::shared_ptr<ShaderSource>& source) try {
    // Only compiling can tell which of the user's lines a refusal is about.
    const auto refused = [&](const gpu::ModuleCode& module) {
        return gpu::validate(passes_.device(), module).has_value();
    };
    if (std::ranges::any_of(source->code->modules, refused)) compile(*source);
    // New programs have no pipelines, so one that was refused is made again, and fails, at its next use.
    cache_.each([&](Handle<LoadedShader>, LoadedShader& shader) {
        try {
            if (shader.source == source) choose(shader);
        } catch (const WrongChoice&) { // NOLINT(bugprone-empty-catch): `reload` has dealt with it
        }
    });
    return "";
} catch (const Error& error) {
    return error.what();
}

void Shaders::judge_again() {
    std::string fatal;
    for (const std::shared_ptr<ShaderSource>& source : sources_) {
        const std::string fault = find_fault(source);
        if (fault.empty()) continue;
        if (source->earlier) {
            source->code = std::exchange(source->earlier, nullptr);
            if (find_fault(source).empty()) {
                on_problem(topic_of(*source), fault);
                continue;
            }
        }
        cache_.each([&](Handle<LoadedShader>, LoadedShader& shader) {
            if (shader.source == source) shader.render = shader.compute = {.problem = fault};
        });
        if (fatal.empty()) fatal = fault;
    }
    if (!fatal.empty()) throw Error(fatal);
}

void Shaders::end_frame() {
    if (!std::exchange(any_outdated_, false)) return;
    cache_.each([&](Handle<LoadedShader>, LoadedShader& shader) {
        if (!shader.outdated) return;
        if (shader.outdated->uses == shader.render.uses + shader.compute.uses) {
            any_outdated_ = true;
            return;
        }
        on_problem(shader.key, shader.outdated->problem);
        shader.outdated.reset();
    });
}

bool Shaders::age() {
    const bool overdue = cache_.age([&](const LoadedShader& shader) { on_problem(shader.key, ""); });
    std::erase_if(sources_, [&](const std::shared_ptr<ShaderSource>& source) {
        if (source.use_count() == 1) on_problem(topic_of(*source), "");
        return source.use_count() == 1;
    });
    return overdue;
}

} // namespace molt
