#include "core/suggest.h"

#include "core/error.h"

#include <algorithm>
#include <cctype>
#include <vector>

namespace molt {
namespace {

constexpr std::size_t longest_word = 64;
constexpr std::size_t longest_list = 16;

bool same_letter(char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Edit distance, ignoring case, where swapping two neighbours is one edit.
std::size_t distance(std::string_view a, std::string_view b) {
    const std::size_t stride = b.size() + 1;
    std::vector<std::size_t> table((a.size() + 1) * stride);
    const auto cost = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * stride + j]; };
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost(i, j) = i + j;
                continue;
            }
            const std::size_t replace = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
            cost(i, j) = std::min({cost(i - 1, j) + 1, cost(i, j - 1) + 1, cost(i - 1, j - 1) + replace});
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + 1);
        }
    }
    return cost(a.size(), b.size());
}

} // namespace

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
    if (word.size() > longest_word) return {};
    std::string_view best;
    std::size_t best_distance = (word.size() + 1) / 3 + 1;
    for (const std::string_view candidate : candidates) {
        const std::size_t d = distance(word, candidate);
        if (d < best_distance) {
            best = candidate;
            best_distance = d;
        }
    }
    if (!best.empty() || word.size() < 3) return best;
    // An abbreviation, or a longer form: "esc" for "escape", "rectangle" for "rect".
    const auto related = std::ranges::find_if(candidates, [&](std::string_view candidate) {
        return candidate.starts_with(word) || (candidate.size() >= 3 && word.starts_with(candidate));
    });
    return related == candidates.end() ? std::string_view() : *related;
}

std::string quoted_list(std::span<const std::string_view> candidates) {
    std::string list;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (i > 0) list += i + 1 == candidates.size() ? " or " : ", ";
        list += fmt("\"{}\"", candidates[i]);
    }
    return list;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string_view best = nearest(word, candidates);
    if (!best.empty()) return fmt("; did you mean \"{}\"?", best);
    if (candidates.empty() || candidates.size() > longest_list) return {};
    return "; use " + quoted_list(candidates);
}

} // namespace molt
