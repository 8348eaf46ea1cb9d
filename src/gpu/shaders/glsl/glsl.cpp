#include "gpu/shaders/glsl/glsl.h"

#include "core/error.h"
#include "gpu/shaders/glsl/dialect.h"
#include "gpu/shaders/glsl/glslang.h"
#include "gpu/shaders/glsl/passes.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/validate.h"

#include <deque>

namespace molt::gpu::glsl {
namespace {

/// Whether an #if, #ifdef or the like in `content` tests `macro`.
bool tests_macro(std::string_view content, std::string_view macro) {
    while (!content.empty()) {
        const std::string_view line = trimmed(take_line(content));
        if (!line.starts_with('#')) continue;
        const std::vector<Token> tokens = tokenize(line);
        if (is_one_of(tokens[1].text, "if ifdef elif") && std::ranges::count(tokens, macro, &Token::text) > 0)
            return true;
    }
    return false;
}

/// The first place where `name` has a bracket after it, if any.
std::optional<std::string_view> find_function(std::span<const Token> tokens, std::string_view name) {
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i)
        if (tokens[i] == name && tokens[i + 1] == "(") return tokens[i].text;
    return std::nullopt;
}

class Program {
public:
    explicit Program(const ShaderFiles& files) : files_(files) {}

    void add_file(const std::string& path) {
        const std::string content = files_.read(path);
        if (path.ends_with(".glsl"))
            add_by_content(path, content);
        else
            add_stage(path, content,
                      path.ends_with(".vert")   ? Stage::Vertex
                      : path.ends_with(".frag") ? Stage::Fragment
                                                : Stage::Compute,
                      "");
    }

    std::vector<Unit> compile(Device& device, std::span<const EntryPoint> others) {
        if (stages_.size() == 2 && stages_[0].stage == Stage::Fragment) {
            std::swap(stages_[0], stages_[1]);
            std::swap(units_[0], units_[1]);
        }
        std::deque<Spirv> modules;
        Initialisers initialisers;
        bool read_only = true; // a vertex shader may have no other kind of buffer
        for (const std::vector<Word>& words : to_spirv(stages_)) {
            const StageText& source = stages_[modules.size()];
            Spirv& spirv = modules.emplace_back(words);
            repair(spirv, source.text);
            add_initialisers(spirv, source.text, initialisers);
            read_only &= source.stage != Stage::Compute && !writes_buffers(spirv);
        }
        for (std::size_t i = 0; i < units_.size(); ++i) {
            const ShaderText& text = stages_[i].text;
            EntryPoint& entry = units_[i].entry_points.front();
            connect_varyings(modules[i], text, partner_of(i, others), entry);
            finish(modules[i], text, initialisers, read_only, units_[i]);
            if (const auto refusal = validate(device, units_[i].module))
                text.fail_at(leading_number(after(refusal->function, Spirv::function_prefix)),
                             fmt("WebGPU can't run this{}: {}", refusal->function.empty() ? "" : " function",
                                 refusal->what));
        }
        return std::move(units_);
    }

private:
    void add_by_content(const std::string& path, const std::string& content) {
        const bool vertex = tests_macro(content, "VERTEX"), fragment = tests_macro(content, "FRAGMENT");
        if (vertex) add_stage(path, content, Stage::Vertex, "#define VERTEX 1\n");
        if (fragment) add_stage(path, content, Stage::Fragment, "#define FRAGMENT 1\n");
        if (vertex || fragment) return;
        const ShaderText text = preprocess(files_, path, content, Stage::Fragment, "");
        const std::vector<Token> tokens = tokenize(text.text());
        const auto has = [&](std::string_view name) {
            return std::ranges::count(tokens, name, &Token::text) > 0;
        };
        add_stage(path, content,
                  has("local_size_x")  ? Stage::Compute
                  : has("gl_Position") ? Stage::Vertex
                                       : Stage::Fragment,
                  "");
    }

    void add_stage(const std::string& path, const std::string& content, Stage stage,
                   std::string_view defines) {
        for (const StageText& known : stages_)
            if (known.stage == stage || known.stage == Stage::Compute || stage == Stage::Compute)
                fail("{}: can't go with {}; two files are a vertex and a fragment shader", path,
                     known.text.name());
        ShaderText text = preprocess(files_, path, content, stage, defines);
        const bool shadertoy = stage == Stage::Fragment && !find_function(tokenize(text.text()), "main") &&
                               (contains(content, "mainImage") || contains(text.text(), "mainImage"));
        if (shadertoy) {
            // A macro of that name may stand for the function, or may have wrapped it.
            const std::string_view undefine = contains(text.text(), "mainImage") ? "#undef mainImage" : "";
            text = preprocess(files_, path, fmt("{}\n{}\n{}", content, undefine, shadertoy_main), stage,
                              fmt("{}{}", defines, shadertoy_defines));
        }
        const std::vector<Token> tokens = tokenize(text.text());
        check_nesting(text, tokens);
        const auto main = find_function(tokens, shadertoy ? "mainImage" : "main");
        if (!main && !shadertoy)
            fail("{}: there is no `void main()`{}", path,
                 stage == Stage::Fragment ? ", nor a mainImage" : "");
        EntryPoint entry{.name = "main",
                         .stage = stage,
                         .symbol = "main",
                         .where = text.where(main ? text.line_of(*main) : 0)};
        units_.push_back({.name = path, .entry_points = {std::move(entry)}, .shadertoy = shadertoy});
        stages_.push_back({stage, to_vulkan(text, stage, shadertoy)});
    }

    [[nodiscard]] Partner partner_of(std::size_t index, std::span<const EntryPoint> others) const {
        if (index == 1) return {units_[0].entry_points.front().outputs, true};
        const bool vertex = stages_[index].stage == Stage::Vertex;
        const auto other =
            std::ranges::find(others, vertex ? Stage::Fragment : Stage::Vertex, &EntryPoint::stage);
        if (other == others.end()) return {};
        return {vertex ? other->inputs : other->outputs};
    }

    const ShaderFiles& files_;
    std::vector<StageText> stages_;
    std::vector<Unit> units_; ///< One for each stage.
};

} // namespace

std::vector<Unit> compile(Device& device, const ShaderFiles& files, std::span<const std::string> paths,
                          std::span<const EntryPoint> others) try {
    Program program(files);
    for (const std::string& path : paths) program.add_file(path);
    return program.compile(device, others);
} catch (const std::out_of_range&) {
    fail("{}: it uses something that WebGPU doesn't support", paths.back()); // and that the passes don't know
}

} // namespace molt::gpu::glsl
