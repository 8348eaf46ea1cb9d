#include "tools/testing/report.h"

#include "core/error.h"
#include "core/utf8.h"

#include <algorithm>
#include <numeric>

namespace molt::tools {
namespace {

using Results = std::span<const TestResult>;

std::string indented(std::string_view text, std::string_view margin) {
    std::string lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        lines += fmt("{}{}\n", margin, line);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

std::ptrdiff_t failures(Results results) {
    return std::ranges::count_if(results,
                                 [](const TestResult& result) { return result.failure.has_value(); });
}

double seconds(Results results) {
    return std::accumulate(results.begin(), results.end(), 0.0,
                           [](double sum, const TestResult& result) { return sum + result.seconds; });
}

/// What XML has no way to hold is written as Lua would, like \x00.
std::string escaped(std::string_view text) {
    constexpr std::string_view real_replacement = "\xef\xbf\xbd";
    std::string out;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        const char32_t c = next_character(text, at);
        const std::string_view bytes = text.substr(start, at - start);
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\n' || c == '\r' || c == '\t')
            out += fmt("&#{};", static_cast<int>(c));
        else if (c >= ' ' && (c < replacement_character || c > 0xffff || bytes == real_replacement))
            out += bytes;
        else
            for (const char byte : bytes) out += fmt("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    return out;
}

std::string totals(Results results) {
    return fmt(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", results.size(), failures(results),
               seconds(results));
}

std::string test_case(const TestResult& result) {
    std::string xml =
        fmt("    <testcase classname=\"{0}\" name=\"{1}\" file=\"{0}\" time=\"{2:.3f}\">\n",
            escaped(result.file), escaped(result.name.empty() ? result.file : result.name), result.seconds);
    if (const auto& failure = result.failure)
        xml += fmt("      <failure message=\"{}\">{}</failure>\n",
                   escaped(failure->substr(0, failure->find('\n'))), escaped(*failure));
    if (!result.output.empty()) xml += fmt("      <system-out>{}</system-out>\n", escaped(result.output));
    return xml + "    </testcase>\n";
}

} // namespace

std::string as_text(const TestResult& result, bool verbose) {
    constexpr std::string_view margin = "      ";
    std::string text = fmt("{}  {}\n", result.failure ? "FAIL" : "ok  ", result.title());
    for (const std::string& golden : result.written) text += fmt("{}wrote {}\n", margin, golden);
    if (result.failure) text += indented(*result.failure, margin);
    if (!result.output.empty() && (result.failure || verbose))
        text += fmt("{}output:\n{}", margin, indented(result.output, fmt("{}  ", margin)));
    return text;
}

std::string summary(Results results) {
    const std::ptrdiff_t failed = failures(results);
    return fmt("\n{} passed, {} failed, in {:.1f} s\n", std::ssize(results) - failed, failed,
               seconds(results));
}

std::string as_junit(Results results) {
    std::string xml = fmt("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(results));
    while (!results.empty()) {
        const std::string& file = results.front().file;
        const Results suite(results.begin(), std::ranges::find_if(results, [&](const TestResult& result) {
                                return result.file != file;
                            }));
        xml += fmt("  <testsuite name=\"{}\" {}>\n", escaped(file), totals(suite));
        for (const TestResult& result : suite) xml += test_case(result);
        xml += "  </testsuite>\n";
        results = results.subspan(suite.size());
    }
    return xml + "</testsuites>\n";
}

} // namespace molt::tools
