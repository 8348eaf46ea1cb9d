#include "lua/reload/outline.h"

#include "core/error.h"
#include "core/hash.h"
#include "lua/generated.h"

#include <algorithm>
#include <span>

namespace molt::lua {
namespace {

using Tokens = std::span<const Token>;

constexpr std::string_view probe_parameter = "__molt_probe";

/// The names that the `local` statement at the start of `rest` declares.
std::vector<std::string_view> declared_names(Tokens rest) {
    if (rest.size() > 2 && rest[1] == "function") return {rest[2].text};
    std::vector<std::string_view> names;
    std::size_t at = 1;
    const auto skip_attribute = [&] { at += at < rest.size() && rest[at] == "<" ? 3 : 0; };
    for (skip_attribute(); at < rest.size(); ++at) {
        names.push_back(rest[at++].text);
        skip_attribute();
        if (at >= rest.size() || rest[at] != ",") break;
    }
    return names;
}

std::string probe_for(std::span<const std::string_view> names) {
    std::string probe = fmt(";{}(function({}) ", keeper_name, probe_parameter);
    for (const std::string_view name : names) probe += fmt("{}={};", probe_parameter, name);
    return probe + "end);";
}

std::string joined(Tokens tokens) {
    std::string text;
    for (const Token& token : tokens) text += token == ":" ? "." : token.text;
    return text;
}

/// The "a.b" of the "a.b =" that `before` ends with, or "".
std::string assigned_name(Tokens before) {
    if (before.size() < 2 || before.back() != "=") return {};
    before = before.first(before.size() - 1);
    std::size_t start = before.size() - 1;
    while (start >= 2 && before[start - 1] == ".") start -= 2;
    return before[start].kind == Token::Kind::Word ? joined(before.subspan(start)) : "";
}

/// What leads up to an anonymous function in its call or assignment, such as `on("hit",` or `keys[1]=`.
std::string context(Tokens before) {
    constexpr std::size_t most = 8;
    std::size_t count = 0;
    for (; count < std::min(most, before.size()); ++count) {
        const Token& token = before[before.size() - 1 - count];
        if (token == "end" || token == "{" || token == ")") break;
        if (token == "(" || token == "[") return joined(before.last(std::min(count + 2, before.size())));
    }
    return {};
}

class Outliner {
public:
    explicit Outliner(std::string_view source)
        : tokens_(tokenize(source)), generated_(source.starts_with(generated_header)) {}

    std::vector<FunctionText> run() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            if (token == "function")
                open_function(i);
            else if (token == "{")
                open_.push_back({.table = qualified(assigned_name(Tokens(tokens_).first(i)))});
            else if (block_change(token) > 0)
                open_.emplace_back();
            else if (token == "}" || block_change(token) < 0)
                close(i);
        }
        return std::move(functions_);
    }

private:
    /// A block or a table constructor that hasn't ended yet.
    struct Open {
        std::string table; ///< A constructor's name.
        int function = -1;
        std::size_t parameters = 0;
    };

    /// A field's name, after that of the constructor it is in.
    [[nodiscard]] std::string qualified(const std::string& name) const {
        return name.empty() || open_.empty() || open_.back().table.empty() ? name
                                                                           : open_.back().table + "." + name;
    }

    void open_function(std::size_t at) {
        const Tokens all(tokens_);
        std::size_t parameters = at;
        while (parameters + 2 < all.size() && all[parameters] != "(") ++parameters;
        FunctionText function{joined(all.subspan(at + 1, parameters - at - 1))};
        if (function.label.empty()) function.label = qualified(assigned_name(all.first(at)));
        function.named = !function.label.empty();
        if (!function.named) function.label = context(all.first(at));
        function.probe = all[parameters + 1] == probe_parameter;
        open_.push_back({.function = static_cast<int>(functions_.size()), .parameters = parameters});
        functions_.push_back(std::move(function));
    }

    void close(std::size_t at) {
        const Open ended = std::move(open_.back());
        open_.pop_back();
        if (ended.function < 0) return;
        FunctionText& function = functions_[static_cast<std::size_t>(ended.function)];
        for (std::size_t i = ended.parameters; i < at; ++i)
            if (!generated_ || !is_incidental(i))
                function.tokens.push_back(static_cast<std::uint32_t>(stable_hash(tokens_[i].text)));
        if (generated_ && !function.named) label_wrapper(function, ended.parameters - 1, at);
    }

    /// Whether Haxe would write another token here after an edit elsewhere: the line of a `trace`, or
    /// the name of a temporary.
    [[nodiscard]] bool is_incidental(std::size_t at) const {
        const std::string_view text = tokens_[at].text;
        return (at >= 2 && tokens_[at - 2] == "lineNumber") ||
               (text.starts_with("_hx_") && text.find_first_of("0123456789") == std::size("_hx_") - 1);
    }

    /// `first` and `last` are its `function` and its `end`.
    void label_wrapper(FunctionText& function, std::size_t first, std::size_t last) const {
        const Tokens all(tokens_);
        if (first < 2 || all[first - 1] != "(") return;
        if (all[first - 2] != "pcall" &&
            !joined(all.subspan(last).first(std::min<std::size_t>(4, all.size() - last)))
                 .starts_with("end)()"))
            return;
        function.label = assigned_name(all.first(first - 1));
        function.named = !function.label.empty();
        if (!function.named) function.label = wrapper_label;
    }

    std::vector<Token> tokens_;
    bool generated_;
    std::vector<Open> open_;
    std::vector<FunctionText> functions_;
};

} // namespace

std::string add_probes(std::string_view source) {
    const std::vector<Token> tokens = tokenize(source);
    std::string result;
    std::size_t copied = 0;
    std::vector<std::string_view> unprobed{"_ENV"};
    const auto probe_before = [&](const Token& token) {
        const auto offset = static_cast<std::size_t>(token.text.data() - source.data());
        result.append(source.substr(copied, offset - copied)).append(probe_for(unprobed));
        copied = offset;
    };

    std::vector<bool> blocks; // true for a function's
    bool returned = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token == "return" && std::ranges::find(blocks, true) == blocks.end()) {
            probe_before(token);
            returned = blocks.empty();
        } else if (token == "local" && blocks.empty()) {
            const std::vector<std::string_view> names = declared_names(Tokens(tokens).subspan(i));
            if (std::ranges::find_first_of(names, unprobed) != names.end()) { // about to be shadowed
                probe_before(token);
                unprobed.clear();
            }
            unprobed.insert(unprobed.end(), names.begin(), names.end());
        } else if (block_change(token) > 0) {
            blocks.push_back(token == "function");
        } else if (block_change(token) < 0) {
            blocks.pop_back();
        }
    }
    result.append(source.substr(copied));
    return returned ? result : result + "\n" + probe_for(unprobed);
}

std::vector<FunctionText> outline(std::string_view source) {
    return Outliner(source).run();
}

} // namespace molt::lua
