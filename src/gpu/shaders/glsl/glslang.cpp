#include "gpu/shaders/glsl/glslang.h"

#include "core/apart.h"
#include "core/error.h"
#include "core/module.h"
#include "gpu/shaders/glsl/dialect.h"
#include "gpu/shaders/glsl/module.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/tokens.h"

#include <cstring>
#include <deque>

namespace molt::gpu::glsl {
namespace {

// A few lines of macros, or of constants that each hold the last one twice, can keep glslang busy for ever.
constexpr Allowance to_expand{.seconds = 3, .mebibytes = 256}, to_compile{.seconds = 10, .mebibytes = 1024};

const MoltGlslModule& glslang() {
    return load_module<MoltGlslModule>("GLSL", MOLT_GLSL_MODULE, molt_glsl_entry_name);
}

/// Its first use fills its tables of built-in names, which each run apart would otherwise do again.
const MoltGlslModule& prepared_glslang() {
    const MoltGlslModule& module = glslang();
    [[maybe_unused]] static const bool prepared = [&] {
        const MoltGlslSource nothing{static_cast<int>(Stage::Fragment), "0", "\n"};
        const MoltGlslCaller deaf{nullptr, [](void*, const void*, std::size_t) {}};
        run_in_place([&] { module.preprocess(&nothing, "", &deaf); });
        return true;
    }();
    return module;
}

/// A call of the module, as it is seen from where it runs. What the module gives is gathered into one string.
struct Call {
    Ask ask;
    std::string given = "?"; ///< Whether it succeeded, and then each piece after its size.
    std::deque<std::string> included;

    std::string run(FunctionRef<bool(const MoltGlslCaller*)> call) {
        const MoltGlslCaller caller{this, give, include};
        const bool succeeded = call(&caller);
        given[0] = succeeded ? '+' : '-';
        return std::move(given);
    }

    static void give(void* self, const void* bytes, std::size_t size) {
        static_cast<Call*>(self)
            ->given.append(fmt("{} ", size))
            .append(static_cast<const char*>(bytes), size);
    }

    /// It asks "FROM NAME". The answer is the file's number, a zero byte and its text; or nothing.
    static bool include(void* opaque, const char* name, const char* from, MoltGlslSource* found) {
        auto& self = *static_cast<Call*>(opaque);
        const std::string& answer =
            self.included.emplace_back(self.ask(fmt("{} {}", leading_number(from), name)));
        if (answer.empty()) return false;
        *found = {.name = answer.c_str(), .text = answer.c_str() + answer.find('\0') + 1};
        return true;
    }
};

struct Outcome {
    bool succeeded = false;
    std::vector<std::string> pieces; ///< After a failure, the last is glslang's messages.
};

Outcome call_apart(std::string_view doing, Allowance allowance, FunctionRef<bool(const MoltGlslCaller*)> call,
                   Ask include) {
    const std::string given =
        run_apart(doing, allowance, [&](Ask ask) { return Call{ask}.run(call); }, include);
    Outcome outcome{given[0] == '+'};
    for (std::string_view rest = std::string_view(given).substr(1); !rest.empty();) {
        const auto size = static_cast<std::size_t>(leading_number(rest));
        rest = after(rest, " ");
        rest.remove_prefix(outcome.pieces.emplace_back(rest.substr(0, size)).size());
    }
    return outcome;
}

/// Sources are named by number, so that no file's name can confuse the reading of a message.
struct Message {
    std::size_t source = 0;
    int line = 0;
    std::string what;
};

/// The first of lines like "ERROR: 0:12: 'x' : undeclared identifier".
Message first_error(std::string_view log) {
    std::string_view text = trimmed(before(contains(log, "ERROR: ") ? after(log, "ERROR: ") : log, "\n"));
    Message message;
    if (const int line = leading_number(after(text, ":")); line > 0) {
        message = {static_cast<std::size_t>(leading_number(text)), line};
        text = after(text, ": ");
    } else if (text.starts_with("Linking")) {
        // What is at fault is on the lines that follow.
        text = trimmed(before(after(after(log, "ERROR: "), ": "), "ERROR: "));
    }
    if (text.starts_with("'' :")) text = trimmed(text.substr(4));
    for (const char c : users_name(text)) {
        const bool space = c == ' ' || c == '\n';
        if (!space || !message.what.ends_with(' ')) message.what += space ? ' ' : c;
    }
    if (const std::size_t at = message.what.find("' : "); at != std::string::npos)
        message.what.erase(at + 1, 1);
    return message;
}

/// Shadertoy keeps the kind of each channel beside the code, so a pasted shader doesn't say.
std::string channel_hint(const Message& message, std::string_view text) {
    if (!message.what.starts_with("'tex") || !contains(message.what, "no matching overloaded")) return "";
    for (int line = 1; line < message.line; ++line) take_line(text);
    const std::vector<Token> tokens = tokenize(before(text, "\n"));
    for (std::size_t i = 1; i < tokens.size(); ++i)
        if (tokens[i - 1] == "(" && is_one_of(tokens[i].text, "iChannel0 iChannel1 iChannel2 iChannel3"))
            return fmt("; a channel is a sampler2D unless it is declared, as in `uniform samplerCube {};`",
                       tokens[i].text);
    return "";
}

/// The name of the directive on `line`, or "".
std::string_view directive(std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with('#')) return "";
    line = trimmed(line.substr(1));
    return line.substr(0, line.find_first_of(" \t"));
}

class Preprocessor {
public:
    Preprocessor(const ShaderFiles& files, const std::string& path, std::string_view content)
        : files_(files) {
        add(path, content);
    }

    ShaderText run(Stage stage, std::string_view defines) {
        const std::string preamble = fmt("#extension GL_GOOGLE_include_directive : enable\n{}", defines);
        // Without the mark, the output's lines would count those of the preamble.
        const std::string text = "#line 1 \"0\"\n" + sources_[0].text;
        const MoltGlslSource source{static_cast<int>(stage), "0", text.c_str()};
        const MoltGlslModule& module = prepared_glslang();
        Outcome outcome = call_apart(
            fmt("{}: expanding its macros", path_of(0)), to_expand,
            [&](const MoltGlslCaller* caller) {
                return module.preprocess(&source, preamble.c_str(), caller);
            },
            [&](std::string_view question) {
                return include(leading_number(question), after(question, " "));
            });
        output_ = std::move(outcome.pieces.back());
        if (outcome.succeeded) return read_output();
        const Message message = first_error(output_);
        files_.fail_at(path_of(message.source), message.line, problem_.empty() ? message.what : problem_);
    }

private:
    struct Source {
        std::string path, name, text;
    };

    /// The user's own #line marks go too: they would make every line number wrong.
    const Source& add(const std::string& path, std::string_view content) {
        check_whole(sources_.size() + 1, bytes_read_ += content.size());
        check_brackets(ShaderText(path, content));
        std::string text;
        while (!content.empty()) {
            const std::string_view line = take_line(content);
            // The rest of the line may open or close a comment.
            const std::size_t comment = std::min({line.find("/*"), line.find("*/"), line.size()});
            text.append(is_one_of(directive(line), "version line") ? line.substr(comment) : line) += '\n';
        }
        return sources_.emplace_back(path, std::to_string(sources_.size()), std::move(text));
    }

    [[nodiscard]] const std::string& path_of(std::size_t source) const {
        return sources_[source < sources_.size() ? source : 0].path;
    }

    std::string include(std::size_t from, std::string_view name) try {
        const std::string path = path_beside(path_of(from), name);
        if (std::ranges::find(sources_, path, &Source::path) != sources_.end()) return {'0', '\0'};
        const Source& source = add(path, files_.read(path));
        return source.name + '\0' + source.text;
    } catch (const Error& error) {
        if (problem_.empty()) problem_ = error.what();
        return "";
    }

    [[nodiscard]] ShaderText read_output() const {
        try {
            check_whole(1, output_.size());
        } catch (const Error& error) {
            fail("{}: {}", path_of(0), error.what());
        }
        ShaderText text = ShaderText::derived(files_, path_of(0));
        for (const bool extensions : {true, false}) {
            std::size_t source = 0;
            int number = 1;
            for (std::string_view rest = output_; !rest.empty(); ++number) {
                const std::string_view line = take_line(rest), name = directive(line);
                if (name == "line") {
                    number = leading_number(trimmed(after(line, "line"))) - 1;
                    source = leading_number(after(line, "\""));
                } else if (extensions ? name == "extension" && !contains(line, "GL_GOOGLE_")
                                      : name.empty() && !trimmed(line).empty()) {
                    text.add_line(line, path_of(source), number);
                }
            }
        }
        return text;
    }

    const ShaderFiles& files_;
    std::deque<Source> sources_;
    std::size_t bytes_read_ = 0;
    std::string output_, problem_;
};

} // namespace

void load_glslang() {
    static_cast<void>(glslang());
}

ShaderText preprocess(const ShaderFiles& files, const std::string& path, std::string_view content,
                      Stage stage, std::string_view defines) {
    return Preprocessor(files, path, content).run(stage, defines);
}

std::vector<std::vector<std::uint32_t>> to_spirv(std::span<const StageText> stages) {
    std::vector<MoltGlslSource> sources;
    for (const StageText& each : stages)
        sources.push_back(
            {static_cast<int>(each.stage), sources.empty() ? "0" : "1", each.text.text().c_str()});
    const MoltGlslModule& module = prepared_glslang();
    const auto [succeeded, results] = call_apart(
        fmt("{}: compiling it", stages.back().text.name()), to_compile,
        [&](const MoltGlslCaller* caller) { return module.compile(sources.data(), sources.size(), caller); },
        [](std::string_view) { return std::string(); });
    if (!succeeded) {
        const Message message = first_error(results.back());
        const bool first = message.line > 0 && message.source == 0;
        const ShaderText& text = (first ? stages.front() : stages.back()).text;
        text.fail_at(message.line, message.what + channel_hint(message, text.text()));
    }
    std::vector<std::vector<std::uint32_t>> modules;
    for (const std::string& bytes : results)
        std::memcpy(modules.emplace_back(bytes.size() / 4).data(), bytes.data(), bytes.size());
    return modules;
}

} // namespace molt::gpu::glsl
