#include "rgss/bitmap/blend.h"

#include <bit>
#include <cstring>

// These loops have no branches, so that the compiler vectorises them. It makes a second copy of each for the
// processors that have AVX2.
#if defined(__x86_64__) && defined(__GLIBC__)
#define MOLT_ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default")]]
#else
#define MOLT_ALSO_FOR_AVX2
#endif

namespace molt::rgss {
namespace {

/// A pixel, with its alpha in the top byte.
using Word = std::uint32_t;
static_assert(std::endian::native == std::endian::little);

Word load(const Color* from) {
    Word word = 0;
    std::memcpy(&word, from, sizeof word);
    return word;
}

void store(Color* to, Word word) {
    std::memcpy(static_cast<void*>(to), &word, sizeof word);
}

/// a × b / 255, to the nearest.
Word scaled(Word a, Word b) {
    const Word product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// The colour of `over` with this `alpha`, on `under`. A pixel that stays transparent takes that colour.
[[gnu::always_inline]] inline Word blended(Word over, Word alpha, Word under) {
    const Word total = 255 * alpha + (255 - alpha) * (under >> 24); // 255 times the new alpha
    const Word empty = total == 0;
    const auto real = [](Word number) { return static_cast<float>(static_cast<int>(number)); };
    const auto part = static_cast<int>(real(255 * 255 * alpha + 255 * empty) / real(total + empty));
    const Word share = static_cast<Word>(part) + (part != 0); // of the colour, in 256ths
    const auto mix = [&](Word channels) {
        return ((over & channels) * share + (under & channels) * (256 - share)) >> 8 & channels;
    };
    return mix(0xff00ff) | mix(0xff00) | (total + 1 + (total >> 8)) >> 8 << 24;
}

MOLT_ALSO_FOR_AVX2 void blend_pixels(Color* __restrict target, const Color* __restrict source,
                                     std::size_t count, Word opacity) {
    for (std::size_t i = 0; i < count; ++i) {
        const Word over = load(source + i);
        store(target + i, blended(over, scaled(over >> 24, opacity), load(target + i)));
    }
}

MOLT_ALSO_FOR_AVX2 void blend_coverage(Color* __restrict target, const std::uint8_t* __restrict ink,
                                       std::size_t count, Word color) {
    for (std::size_t i = 0; i < count; ++i) {
        const Word under = load(target + i), alpha = scaled(ink[i], color >> 24);
        const Word bare = Word{0} - (alpha == 0);
        store(target + i, (blended(color, alpha, under) & ~bare) | (under & bare));
    }
}

} // namespace

void blend_row(Color* target, std::span<const Color> source, int opacity) {
    blend_pixels(target, source.data(), source.size(), static_cast<Word>(opacity));
}

void blend_ink(Color* target, std::span<const std::uint8_t> ink, Color color) {
    blend_coverage(target, ink.data(), ink.size(), load(&color));
}

} // namespace molt::rgss
