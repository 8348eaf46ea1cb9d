#include "tools/reference_page.h"

#include "core/error.h"
#include "core/install.h"

namespace molt {

namespace embedded {
std::string_view reference_css();
}

namespace tools {

std::string prose(std::string_view doc) {
    std::string html;
    bool in_code = false;
    for (const char c : doc) {
        switch (c) {
        case '<': html += "&lt;"; break;
        case '&': html += "&amp;"; break;
        case '`': html += std::exchange(in_code, !in_code) ? "</code>" : "<code>"; break;
        default: html += c;
        }
    }
    return html;
}

void ReferencePage::heading(std::string_view name, std::string_view doc) {
    nav_ += fmt("<a href=\"#{0}\">{0}</a>\n", name);
    main_ += fmt("<h2 id=\"{0}\">{0}</h2>\n<p>{1}</p>\n", name, prose(doc));
}

std::string ReferencePage::html(std::string_view title, std::string_view introduction) const {
    return fmt(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Molt {0} {1}</title>
<style>
{2}</style>
<nav>
{3}</nav>
<main>
<h1>Molt {0} {1}</h1>
<p>{4}</p>
{5}</main>
</html>
)",
               version(), title, embedded::reference_css(), nav_, introduction, main_);
}

} // namespace tools
} // namespace molt
