#include "gpu/shaders/slang/sources.h"

#include "core/error.h"
#include "files/path.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/strings.h"

#include <cctype>
#include <vector>

namespace molt::gpu::slang {
namespace {

struct Piece {
    std::string text; ///< A word, a symbol, or a string with its opening quote.
    int line;
};

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
}

/// Slang's tokens, as far as its imports need them told apart.
std::vector<Piece> split(std::string_view source) {
    std::string text;
    std::vector<int> lines;
    for (int line = 1; !source.empty(); line += source[0] == '\n', source.remove_prefix(1)) {
        if (source.starts_with("\\\n")) {
            source.remove_prefix(1);
        } else {
            text += source[0];
            lines.push_back(line);
        }
    }
    std::vector<Piece> pieces;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        const auto up_to = [&](std::size_t found) { return std::min(found, text.size()); };
        const bool angled = text[at] == '<' && !pieces.empty() && pieces.back().text == "include";
        end = at + 1;
        if (text.compare(at, 2, "//") == 0) {
            end = up_to(text.find('\n', at));
        } else if (text.compare(at, 2, "/*") == 0) {
            end = up_to(text.find("*/", at + 2)) + 2;
        } else if (text[at] == '"' || angled) {
            end = up_to(text.find_first_of(angled ? ">\n" : "\"\n", end));
            pieces.push_back({'"' + text.substr(at + 1, end - at - 1), lines[at]});
            ++end;
        } else if (std::isspace(static_cast<unsigned char>(text[at])) == 0) {
            while (is_word_character(text[at]) && is_word_character(text[end])) ++end;
            pieces.push_back({text.substr(at, end - at), lines[at]});
        }
    }
    return pieces;
}

/// The files that the directive at `keyword` may mean. `import a.b_c;` is a/b_c.slang or a/b-c.slang.
std::vector<std::string> names_at(const std::vector<Piece>& pieces, std::size_t keyword) {
    const std::string& first = pieces[keyword + 1].text;
    const bool quoted = first.starts_with('"');
    if (pieces[keyword].text == "include")
        return quoted ? std::vector{first.substr(1)} : std::vector<std::string>{};
    if (!is_one_of(pieces[keyword].text, "import __import __include implementing")) return {};
    if (!quoted && !is_word_character(first[0])) return {};
    std::string name = first.substr(quoted ? 1 : 0);
    for (std::size_t i = keyword + 2; !quoted && i + 1 < pieces.size() && pieces[i].text == "."; i += 2)
        name += '/' + pieces[i + 1].text;
    if (!name.ends_with(".slang")) name += ".slang";
    std::string hyphened = name;
    std::ranges::replace(hyphened, '_', '-');
    return {name, hyphened};
}

} // namespace

Sources gather_sources(const ShaderFiles& files, const std::string& path) {
    Sources sources{path, {{path, files.read(path)}}};
    std::size_t bytes = sources.files[path].size();
    for (std::vector pending{path}; !pending.empty();) {
        const std::string from = std::move(pending.back());
        pending.pop_back();
        const auto add = [&](const std::string& found) {
            if (sources.files.contains(found) || !files.exists(found)) return;
            bytes += sources.files.emplace(found, files.read(found)).first->second.size();
            check_whole(sources.files.size(), bytes);
            pending.push_back(found);
        };
        const std::vector<Piece> pieces = split(sources.files[from]);
        for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
            try {
                // slangc looks beside the file, and then from the game's root.
                for (const std::string& name : names_at(pieces, i)) {
                    add(path_beside(from, name));
                    if (!contains(name, "..")) add(normalize_path(name));
                }
            } catch (const Error& error) {
                files.fail_at(from, pieces[i].line, error.what());
            }
        }
    }
    return sources;
}

std::set<std::string> words_in(const Sources& sources) {
    std::set<std::string> words;
    for (const auto& [path, content] : sources.files)
        for (Piece& piece : split(content)) words.insert(std::move(piece.text));
    return words;
}

} // namespace molt::gpu::slang
