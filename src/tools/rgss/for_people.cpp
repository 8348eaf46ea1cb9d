// The listing as text, and as a page.

#include "core/error.h"
#include "core/install.h"
#include "tools/reference_page.h"
#include "tools/rgss/listing.h"

#include <cctype>
#include <functional>

namespace molt::tools::rgss_api {
namespace {

constexpr std::string_view introduction =
    "What the scripts of an RPG Maker game can call. `Bitmap.new` is called on the class, and `Bitmap#blt` "
    "on one "
    "of it. What only some of XP, VX and Ace have is marked with those. The names in `Molt` are Molt's own: "
    "a game "
    "finds them without the `Molt::` too, unless it defines that name itself.";

/// Nothing for one that is in all of `within`.
std::string versions_of(Versions versions, Versions within) {
    constexpr std::array<std::string_view, 3> names{"XP", "VX", "Ace"};
    std::vector<std::string_view> some;
    for (std::size_t i = 0; i < names.size() && versions != within; ++i)
        if (versions[i]) some.push_back(names[i]);
    return join(some, ", ", std::identity());
}

/// How each part of an entry is set. By default, as plain text.
class Style {
public:
    Style() = default;
    Style(const Style&) = delete;
    Style& operator=(const Style&) = delete;
    virtual ~Style() = default;

    [[nodiscard]] virtual std::string plain(std::string_view text) const { return std::string(text); }
    [[nodiscard]] virtual std::string name(std::string_view text) const { return std::string(text); }
    [[nodiscard]] virtual std::string type(std::string_view before, std::string_view text) const {
        return fmt("{}{}", before, text);
    }
    [[nodiscard]] virtual std::string tag(std::string_view html) const { return fmt("  [{}]", html); }

    [[nodiscard]] std::string versions(Versions some, Versions within) const {
        return some == within ? "" : tag(versions_of(some, within));
    }

    [[nodiscard]] std::string heading(const Scope& scope) const {
        const std::string parents = join(scope.parents, ",", [&](const auto& parent) {
            const std::string some = versions_of(parent.second, scope.versions);
            return plain(" < ") + type("", parent.first) + (some.empty() ? "" : " in " + some);
        });
        return fmt("{} {}{}{}", scope.is_class ? "class" : "module", scope.name, parents,
                   versions(scope.versions, Versions().set()));
    }

    /// A line for each form.
    [[nodiscard]] std::vector<std::string> usages(const Scope& scope, const Member& member) const {
        const bool is_new = member.name == "initialize";
        const std::string_view owner = std::string_view(scope.name).substr(scope.name.rfind(':') + 1);
        const std::string_view mark = member.kind == Member::Kind::Constant ? "::"
                                      : member.of_instances && !is_new      ? "#"
                                                                            : ".";
        const std::string start =
            (scope.name == "Kernel" ? "" : fmt("{}{}", owner, mark)) + name(is_new ? "new" : member.name);
        const std::string tags = versions(member.versions, scope.versions);
        if (member.kind != Member::Kind::Method) return {start + typed(member.type) + setter(member) + tags};
        std::vector<std::string> lines;
        for (const Form& form : member.forms) {
            const std::string list = join(form.parameters, ", ", [&](const Parameter& parameter) {
                return plain(parameter.name) + typed(parameter.type) +
                       (parameter.optional ? " = " + plain(parameter.usual) : "");
            });
            const bool gives = !is_new && !form.result.empty() && form.result != "nil";
            lines.push_back(fmt("{}({}){}{}", start, list, gives ? type(" → ", form.result) : "", tags));
        }
        return lines;
    }

private:
    [[nodiscard]] std::string typed(const std::string& text) const {
        return text.empty() ? "" : type(": ", text);
    }

    [[nodiscard]] std::string setter(const Member& member) const {
        if (!member.writable) return "";
        const bool same = member.takes.empty() || member.takes == member.type || member.takes == "Numeric";
        return tag("can be set" + (same ? "" : type(" to ", member.takes)));
    }
};

class HtmlStyle final : public Style {
public:
    explicit HtmlStyle(const Listing& listing) : listing_(listing) {}

    [[nodiscard]] std::string plain(std::string_view text) const override { return prose(text); }
    [[nodiscard]] std::string name(std::string_view text) const override {
        return fmt("<b>{}</b>", prose(text));
    }
    [[nodiscard]] std::string tag(std::string_view html) const override {
        return fmt("<span class=effect>{}</span>", html);
    }
    /// With a link for each class that is on the page.
    [[nodiscard]] std::string type(std::string_view before, std::string_view text) const override {
        const auto is_in_name = [](char c) {
            return c == ':' || std::isalnum(static_cast<unsigned char>(c)) != 0;
        };
        std::string html;
        while (!text.empty()) {
            const auto length =
                static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_name) - text.begin());
            const std::string_view word = text.substr(0, std::max<std::size_t>(length, 1));
            html += listing_.find(word)
                        ? fmt("<a href=\"#{}\">{}</a>", word, word.substr(word.starts_with("Molt::") ? 6 : 0))
                        : prose(word);
            text.remove_prefix(word.size());
        }
        return fmt("<span class=type>{}{}</span>", before, html);
    }

private:
    const Listing& listing_;
};

/// Whether a member's doc is left to the next, which has the same.
bool shares_doc(const Scope& scope, std::size_t index) {
    const std::string& doc = scope.members[index].doc;
    return doc.empty() || (index + 1 < scope.members.size() && scope.members[index + 1].doc == doc);
}

} // namespace

std::string as_text(const Listing& listing) {
    const Style style;
    std::string text = fmt("Molt {} RGSS API\n{}\n", version(), introduction);
    for (const Scope& scope : listing.scopes) {
        text += fmt("\n{}\n", style.heading(scope));
        if (!scope.doc.empty()) text += fmt("      {}\n", scope.doc);
        for (std::size_t i = 0; i < scope.members.size(); ++i) {
            for (const std::string& line : style.usages(scope, scope.members[i])) text += fmt("  {}\n", line);
            if (!shares_doc(scope, i)) text += fmt("      {}\n", scope.members[i].doc);
        }
    }
    return text;
}

std::string as_html(const Listing& listing) {
    const HtmlStyle style(listing);
    ReferencePage page;
    for (const Scope& scope : listing.scopes) {
        page.heading(scope.name, scope.doc);
        page.add(fmt("<p><code>{}</code></p>\n<dl>\n", style.heading(scope)));
        for (std::size_t i = 0; i < scope.members.size(); ++i) {
            for (const std::string& line : style.usages(scope, scope.members[i]))
                page.add(fmt("<dt>{}</dt>\n", line));
            if (!shares_doc(scope, i)) page.add(fmt("<dd>{}</dd>\n", prose(scope.members[i].doc)));
        }
        page.add("</dl>\n");
    }
    return page.html("RGSS API", prose(introduction));
}

} // namespace molt::tools::rgss_api
