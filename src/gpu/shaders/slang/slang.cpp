#include "gpu/shaders/slang/slang.h"

#include "core/error.h"
#include "files/path.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/shader_text.h"
#include "gpu/shaders/slang/names.h"
#include "gpu/shaders/slang/precompiled.h"
#include "gpu/shaders/slang/sources.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/tokens.h"
#include "gpu/shaders/wgsl/reader.h"

#include <array>
#include <utility>

namespace molt::gpu::slang {
namespace {

/// The game's file that slangc calls `name`, or "" for one of slangc's own.
std::string game_path(const Sources& sources, std::string_view name) try {
    std::string path = normalize_path(after(name, copy_folder));
    return sources.files.contains(path) ? path : "";
} catch (const Error&) {
    return "";
}

/// A message is a line of code, severity, file, line, three more numbers and text, with tabs between them. A
/// line of the severity "span" may follow it, and say more.
[[noreturn]] void report(const ShaderFiles& files, const Sources& sources, const Output& output) {
    const auto fields_of = [](std::string_view line) {
        std::array<std::string_view, 8> fields;
        for (std::string_view& field : fields) field = before(line, "\t"), line = after(line, "\t");
        return fields;
    };
    for (std::string_view rest = output.messages; !rest.empty();) {
        const auto error = fields_of(take_line(rest)), next = fields_of(before(rest, "\n"));
        if (!error[1].ends_with("error")) continue;
        const std::string_view what =
            next[1] == "span" && next[7].size() > error[7].size() ? next[7] : error[7];
        const std::string path = game_path(sources, error[2]);
        files.fail_at(path.empty() ? sources.main : path, path.empty() ? 0 : leading_number(error[3]), what);
    }
    const std::string_view said = before(trimmed(output.messages), "\n");
    if (output.status < 0 && said.empty())
        fail("{}: slangc crashed with status {}, as it does when it runs out of stack or memory",
             sources.main, output.status);
    fail("{}: slangc {} with status {}{}{}", sources.main, output.status < 0 ? "crashed" : "failed",
         output.status, said.empty() ? "" : ": ", said);
}

/// Each module ends with its entry point.
std::vector<ShaderText> split_modules(const ShaderFiles& files, const Sources& sources,
                                      std::string_view wgsl) {
    std::vector<ShaderText> modules;
    ShaderText text = ShaderText::derived(files, sources.main);
    std::string path;
    bool in_entry_point = false;
    int number = 0, open = 0;
    while (!wgsl.empty()) {
        const std::string_view line = trimmed(take_line(wgsl));
        if (line.starts_with("#line ")) {
            number = leading_number(after(line, " "));
            if (contains(line, "\"")) path = game_path(sources, before(after(line, "\""), "\""));
            continue;
        }
        // -preserve-params repeats a specialisation constant that is used.
        if (line.starts_with("@id(") && contains(text.text(), line)) continue;
        text.add_line(line, path.empty() ? sources.main : path, path.empty() ? 0 : number);
        if (!is_one_of(line, "@vertex @fragment @compute") && !line.starts_with("@workgroup_size")) ++number;
        in_entry_point |= is_one_of(line, "@vertex @fragment @compute");
        open += static_cast<int>(std::ranges::count(line, '{') - std::ranges::count(line, '}'));
        if (in_entry_point && open == 0 && line == "}") {
            modules.push_back(std::exchange(text, ShaderText::derived(files, sources.main)));
            in_entry_point = false;
        }
    }
    return modules;
}

/// slangc leaves a `bool` in a uniform, where WGSL allows none. It becomes a u32, and is compared where it is
/// read.
ShaderText with_numbers_for_bools(const ShaderText& text) {
    const std::vector<Token> tokens = tokenize(text.text());
    TokenEdits edits(text.text(), tokens);
    std::set<std::string_view> members;
    std::vector<std::size_t> opening(tokens.size()), open;
    bool in_uniform = false;
    for (std::size_t i = 2; i + 1 < tokens.size(); ++i) {
        if (tokens[i] == "{")
            in_uniform = tokens[i - 2] == "struct" && contains(tokens[i - 1].text, "_std140");
        if (tokens[i] == "}") in_uniform = false;
        if (tokens[i] == "(" || tokens[i] == "[") open.push_back(i);
        if ((tokens[i] == ")" || tokens[i] == "]") && !open.empty())
            opening[i] = open.back(), open.pop_back();
        if (in_uniform && tokens[i] == "bool" && tokens[i - 1] == ":") {
            edits[i] = "u32";
            members.insert(tokens[i - 2].text);
        } else if (tokens[i - 1] == "." && members.contains(tokens[i].text)) {
            std::size_t start = i;
            while (start > 2 && (tokens[start - 1] == "." || tokens[start] == "[")) {
                start -= tokens[start] == "[" ? 1 : 2;
                if (opening[start] != 0) start = opening[start];
            }
            edits[start].insert(0, "(");
            edits[i] += " != 0u)";
        }
    }
    return text.edited(edits.result());
}

/// One entry point's WGSL.
struct Module {
    ShaderText text;
    std::vector<Semantic> semantics;
    std::set<std::string> words; ///< Of its source.
};

/// A field of the WGSL that passes from the vertex stage to the fragment stage.
struct Field {
    Semantic semantic;
    std::size_t token; ///< Of its location.
    int location;
};

/// The fields with a location in the structs that the entry point returns, or for "fragment" takes. There are
/// none if it is of another stage.
std::vector<Field> passed_fields(std::span<const Token> tokens, std::string_view stage,
                                 std::vector<Semantic> semantics) {
    std::size_t at = 1;
    while (at < tokens.size() && (tokens[at - 1] != "@" || tokens[at] != stage)) ++at;
    std::set<std::string_view> structs;
    for (bool result = false; at < tokens.size() && tokens[at] != "{"; ++at) {
        result |= tokens[at] == "->";
        if (result == (stage == "vertex") && is_one_of(tokens[at - 1].text, ": ->"))
            structs.insert(tokens[at].text);
    }
    std::vector<Field> fields;
    bool inside = false;
    std::size_t location = 0;
    for (std::size_t i = 2; i + 1 < tokens.size(); ++i) {
        if (tokens[i] == "{") inside = tokens[i - 2] == "struct" && structs.contains(tokens[i - 1].text);
        if (inside && tokens[i - 2] == "location" && tokens[i - 1] == "(") location = i;
        if (location == 0 || tokens[i + 1] != ":") continue;
        Field& field = fields.emplace_back(Semantic{}, location, leading_number(tokens[location].text));
        location = 0;
        const auto found = std::ranges::find_if(
            semantics, [&](const Semantic& each) { return stands_for(tokens[i].text, each.variable); });
        if (found == semantics.end()) continue;
        field.semantic = std::move(*found);
        semantics.erase(found);
    }
    return fields;
}

/// slangc numbers each stage's varyings by itself, and may give two the same number. This gives a semantic
/// one location in all the entry points, which is the vertex stage's own where that can be.
class Connector {
public:
    void run(std::span<Module> modules) {
        for (const std::string_view stage : {"vertex", "fragment"}) {
            for (Module& module : modules) {
                const std::vector<Token> tokens = tokenize(module.text.text());
                std::vector<Field> fields = passed_fields(tokens, stage, module.semantics);
                if (stage == "vertex") give(fields);
                const auto entry_point =
                    std::ranges::find(tokens.rbegin(), tokens.rend(), "fn", &Token::text);
                TokenEdits edits(module.text.text(), tokens);
                for (const Field& field : fields)
                    edits[field.token] = std::to_string(
                        stage == "vertex" ? field.location : take(field, module.text, entry_point->text));
                module.text = module.text.edited(edits.result());
            }
        }
    }

private:
    [[nodiscard]] const Field* giver_of(const Semantic& semantic) const {
        for (const Field& each : given_)
            if (!semantic.name.empty() && each.semantic.name == semantic.name) return &each;
        return nullptr;
    }

    void give(std::span<Field> outputs) {
        std::set<int> taken;
        for (const Field& each : given_)
            if (!each.semantic.name.empty()) taken.insert(each.location);
        for (Field& output : outputs) {
            if (const Field* earlier = giver_of(output.semantic)) {
                output.location = earlier->location;
                continue;
            }
            for (int next = 0; !taken.insert(output.location).second; ++next) output.location = next;
            given_.push_back(output);
        }
    }

    /// Where either side has no semantic, the name decides, and failing that the order.
    [[nodiscard]] int take(const Field& input, const ShaderText& text, std::string_view where) const {
        if (const Field* giver = giver_of(input.semantic)) return giver->location;
        bool by_order = given_.empty();
        std::string names;
        for (const Field& each : given_) {
            names += fmt("{}{}", names.empty() ? "" : ", ", each.semantic.name);
            if (!each.semantic.name.empty() && !input.semantic.name.empty()) continue;
            if (!input.semantic.variable.empty() && each.semantic.variable == input.semantic.variable)
                return each.location;
            by_order = true;
        }
        if (by_order) return input.location;
        text.fail_at(where, fmt("the fragment stage takes \"{}\" as {}, and the vertex stage gives only {}",
                                input.semantic.variable, input.semantic.name, names));
    }

    std::vector<Field> given_;
};

void add_modules(const ShaderFiles& files, const std::string& path, std::vector<Module>& modules) {
    const Sources sources = gather_sources(files, path);
    Output output;
    std::vector<std::vector<Semantic>> semantics;
    try {
        std::optional<Output> packed = find_precompiled(files.unnoted(), sources);
        output = packed ? std::move(*packed) : run_slangc(sources);
        semantics = read_semantics(output.reflection);
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
    if (output.status != 0) report(files, sources, output);
    const std::vector<ShaderText> texts = split_modules(files, sources, output.wgsl);
    if (texts.empty())
        fail("{}: has no entry point; mark one [shader(\"vertex\")], [shader(\"fragment\")] or "
             "[shader(\"compute\")]",
             path);
    semantics.resize(texts.size());
    const std::set<std::string> words = words_in(sources);
    for (std::size_t i = 0; i < texts.size(); ++i)
        modules.push_back({with_numbers_for_bools(texts[i]), std::move(semantics[i]), words});
}

} // namespace

std::vector<Unit> compile(Device& device, const ShaderFiles& files, std::span<const std::string> paths) {
    std::vector<Module> modules;
    for (const std::string& path : paths) add_modules(files, path, modules);
    Connector().run(modules);
    std::vector<Unit> units;
    for (const Module& module : modules)
        restore_declarations(units.emplace_back(wgsl::compile(device, module.text)), module.words);
    return units;
}

std::map<std::string, std::string> precompile(const Files& game, std::span<const std::string> paths) {
    std::set<std::string> asked_for, imported;
    const ShaderFiles files(game, asked_for);
    std::vector<Sources> shaders;
    for (const std::string& path : paths)
        for (const auto& [part, content] : shaders.emplace_back(gather_sources(files, path)).files)
            if (part != path) imported.insert(part);

    std::map<std::string, std::string> results;
    for (const Sources& sources : shaders) {
        std::optional<Output> output = find_precompiled(game, sources);
        if (!output) output = run_slangc(sources);
        if (output->status == 0)
            results.insert(as_precompiled(sources, *output));
        else if (!imported.contains(sources.main)) // a part of another shader needn't compile by itself
            report(files, sources, *output);
    }
    return results;
}

} // namespace molt::gpu::slang
