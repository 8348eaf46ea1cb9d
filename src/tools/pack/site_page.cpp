#include "tools/pack/site_page.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/utf8.h"
#include "tools/game_location.h"
#include "tools/pack/archives.h"

#include <nlohmann/json.hpp>

namespace molt::tools {
namespace {

using Json = nlohmann::ordered_json;
using Blanks = std::map<std::string_view, std::string>;

/// Raised when the manifest changes its meaning. Its `version` must stay, by which a cached page finds its
/// update.
constexpr int site_format = 1;

/// As one line of valid UTF-8, for an element or an attribute.
std::string escaped(std::string_view text) {
    std::string html;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t c = next_character(text, at);
        if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'')
            html += fmt("&#{};", static_cast<int>(c));
        else
            append_character(html, c < ' ' ? ' ' : c);
    }
    return html;
}

Json download(const Items& files, std::string_view name) {
    std::uint64_t hash = stable_hash(""), size = 0;
    read_item(files.at(std::string(name)), [&](std::string_view piece) {
        hash = stable_hash(piece, hash);
        size += piece.size();
    });
    return {{"url", fmt("{}?v={:016x}", name, hash)}, {"size", size}};
}

/// In one pass, since a title may itself look like a blank.
std::string filled(std::string_view page, const Blanks& blanks) {
    std::string html;
    while (!page.empty()) {
        const auto blank =
            std::ranges::find_if(blanks, [&](const auto& each) { return page.starts_with(each.first); });
        html += blank == blanks.end() ? page.substr(0, 1) : blank->second;
        page.remove_prefix(blank == blanks.end() ? 1 : blank->first.size());
    }
    return html;
}

} // namespace

std::string fill_in_page(std::string_view page, std::string_view title, const Items& files) {
    Json manifest{{"format", site_format},
                  {"wasm", download(files, site_engine_name)},
                  {"script", download(files, site_script_name)},
                  {"game", download(files, packed_zip_name)}};
    Blanks blanks{{"{{title}}", escaped(title)},
                  {"{{player}}", download(files, site_player_name).at("url").get<std::string>()},
                  {"{{manifest}}", manifest.dump()}};
    manifest["version"] = fmt("{:016x}", stable_hash(filled(page, blanks)));
    blanks["{{manifest}}"] = manifest.dump();
    return filled(page, blanks);
}

} // namespace molt::tools
