#include "gpu/shaders/slang/slang.h"

#include "core/error.h"
#include "files/path.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/shader_text.h"
#include "gpu/shaders/slang/names.h"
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

} // namespace

std::vector<Unit> compile(Device& device, const ShaderFiles& files, const std::string& path) {
    const Sources sources = gather_sources(files, path);
    Output output;
    try {
        output = run_slangc(sources);
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
    if (output.status != 0) report(files, sources, output);
    const std::set<std::string> words = words_in(sources);
    std::vector<Unit> units;
    for (const ShaderText& text : split_modules(files, sources, output.wgsl))
        restore_declarations(units.emplace_back(wgsl::compile(device, with_numbers_for_bools(text))), words);
    if (units.empty())
        fail("{}: has no entry point; mark one [shader(\"vertex\")], [shader(\"fragment\")] or "
             "[shader(\"compute\")]",
             path);
    return units;
}

} // namespace molt::gpu::slang
