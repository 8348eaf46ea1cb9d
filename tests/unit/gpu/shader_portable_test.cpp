#include "gpu/shaders/wgsl/portable.h"

#include <catch2/catch_test_macros.hpp>
#include <random>
#include <vector>

namespace {

/// Without the directive that every module gets, or the last line's end.
std::string ported(std::string_view wgsl) {
    constexpr std::string_view directive = "diagnostic(off, derivative_uniformity); ";
    std::string text = molt::gpu::wgsl::portable(wgsl);
    REQUIRE(text.starts_with(directive));
    if (text.ends_with('\n')) text.pop_back();
    return text.substr(directive.size());
}

std::string ported_body(const std::string& body) {
    const std::string text = ported("fn f() { " + body + " }");
    return text.substr(9, text.size() - 11);
}

} // namespace

TEST_CASE("operators that the standard won't mix get the brackets that C implies") {
    CHECK(ported_body("return a && b || c;") == "return (a && b) || c;");
    CHECK(ported_body("x ^= x ^ x >> 16u;") == "x ^= x ^ (x >> 16u);");
    CHECK(ported_body("x >>= a << b + 1;") == "x >>= a << (b + 1);");
    CHECK(ported_body("x = a << 1 << 2;") == "x = (a << 1) << 2;");
    CHECK(ported_body("if -a.b[i & j | k] * 2 & m == 0 {}") == "if (-a.b[(i & j) | k] * 2) & (m == 0) {}");
    CHECK(ported_body("return (a) | vec2<u32>(b).x & c;") == "return (a) | (vec2<u32>(b).x & c);");
    CHECK(ported_body("x = a\n  + b // & c\n  & d;") == "x = (a\n  + b) // & c\n  & d;");
}

TEST_CASE("standard WGSL is left as it is") {
    for (const char* body :
         {"return a + b * c < d >> 1 && e >= f && !g;", "x = a & b & *c; i++; i--; i += 1;",
          "var v: array<vec2<f32>, 4>= array<vec2<f32>, 4>();",
          "let p: ptr<function, array<u32, (1 << 2)>> = &v;",
          "for (var i = 0; i < n; i++) { *p = a < b || c > d; }"})
        CHECK(ported_body(body) == body);
    const char* declarations = "var<storage, read_write> b: array<atomic<u32>>; var t: texture_2d<f32>;";
    CHECK(ported(declarations) == declarations);
}

TEST_CASE("whole numbers between stages are marked as flat") {
    CHECK(
        ported("alias Id = vec2u; struct S { @location(0) a: Id, @location(1) b: f32, c: i32 }") ==
        "alias Id = vec2u; struct S { @location(0) @interpolate(flat) a: Id, @location(1) b: f32, c: i32 }");
    CHECK(ported("fn f(@location(0) a: i32, @location(1) @interpolate(flat) b: u32) {}") ==
          "fn f(@location(0) @interpolate(flat) a: i32, @location(1) @interpolate(flat) b: u32) {}");
}

TEST_CASE("a module's own word on uniformity doesn't clash with the one that is added") {
    CHECK(ported("diagnostic(error, derivative_uniformity);") == "diagnostic(off, derivative_uniformity);");
}

TEST_CASE("any tokens at all gain nothing but brackets") {
    const std::vector<std::string_view> words{"a", "1", "(",  ")",  "[",  "]", "{", "}", "<",     ">",  ">>",
                                              "&", "|", "&&", "||", "==", "+", ".", ";", "array", "if", "\n"};
    const auto bare = [](std::string text) {
        std::erase_if(text, [](char c) { return c == '(' || c == ')'; });
        return text;
    };
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same cases in each run
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (int i = 0; i < 30; ++i) text.append(words[random() % words.size()]).append(" ");
        REQUIRE(bare(ported(text)) == bare(text));
    }
}
