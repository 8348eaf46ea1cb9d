#include "core/random.h"
#include "gpu/shaders/tokens.h"
#include "shader_bench.h"

#include <catch2/generators/catch_generators.hpp>
#include <cstdlib>

using namespace molt;
using namespace molt::gpu;

namespace {

/// `pattern` `count` times, with {0} from 1 up and {1} one less.
std::string times(int count, std::string_view pattern) {
    std::string text;
    for (int i = 1, less = 0; i <= count; less = i++)
        text += std::vformat(pattern, std::make_format_args(i, less));
    return text;
}

std::string wgsl(const std::string& body, const std::string& declarations = "") {
    return "var<private> x: f32;\n" + declarations + "@compute @workgroup_size(1) fn main() { " + body + " }";
}

std::string glsl(const std::string& body, const std::string& declarations = "") {
    return "out float x;\n" + declarations + "void main() { " + body + " }";
}

/// Deletes, repeats, swaps or replaces a few tokens, or cuts the text short.
std::string mutated(const std::string& text, Random& random) {
    const std::vector<Token> tokens = tokenize(text);
    TokenEdits edits(text, tokens);
    constexpr std::array odd{"0",  "-1", "4294967295", "1e39", "(",  "}",    "<", ">",
                             "[]", "@",  "#",          "/*",   "\"", "\xff", "é"};
    for (std::uint64_t count = 1 + random.up_to(1); count > 0; --count) {
        const std::size_t at = random.up_to(tokens.size() - 1);
        std::size_t other = random.up_to(tokens.size() - 1);
        switch (random.up_to(9)) {
        case 0: edits[at].clear(); break;
        case 1: edits[at] += fmt(" {}", tokens[other].text); break;
        case 2: edits[at] = odd[random.up_to(odd.size() - 1)]; break;
        case 3: return text.substr(0, random.up_to(text.size()));
        default: // a token of the same kind gets further through a compiler
            while (tokens[other].kind != tokens[at].kind) other = random.up_to(tokens.size() - 1);
            edits[at] = tokens[other].text;
        }
    }
    return edits.result();
}

} // namespace

TEST_CASE_METHOD(ShaderBench, "what would overflow a stack or stall a driver is refused at its line") {
    const auto [path, text, message] = GENERATE(table<std::string, std::string, std::string>({
        {"a.wgsl", wgsl("x = x" + times(20000, " + x") + ";"), "this statement is too long"},
        {"a.wgsl", wgsl("x = " + times(20, "(") + "x" + times(20, times(1000, "+x") + ")") + ";"),
         "this statement is too long"},
        {"a.wgsl", wgsl("x = vec2(x)" + times(70000, ".yx") + ".x;"), "this statement is too long"},
        {"a.wgsl", wgsl("if x == 0 {}" + times(10000, " else if x == {0} {{ x = 1; }}")),
         "this statement is too long"},
        {"a.wgsl", wgsl("x = " + times(70000, "(")), "more than 200 brackets"},
        {"a.wgsl", wgsl("x = " + times(5000, "- ") + "x;"), "more than 200 brackets"},
        {"a.wgsl", wgsl("var a: " + times(5000, "array<")), "more than 200 brackets"},
        {"a.wgsl", wgsl("", "const c0 = 1;" + times(2000, "const c{0} = c{1};")),
         "more than 1000 declarations"},
        {"a.wgsl", wgsl("", "const c0 = c2000;" + times(2000, "const c{0} = c{1};")),
         "more than 1000 declarations"},
        {"a.wgsl", wgsl("", "fn g0() {}" + times(40, "fn g{0}() {{ g{1}(); g{1}(); }}")),
         "this function leads to"},
        {"a.wgsl", wgsl("", "struct S0 { a: f32 }" + times(25, "struct S{0} {{ a: S{1}, b: S{1} }}")),
         "this type has too many"},
        {"a.wgsl", wgsl("var a: array<vec4f, N>;", "const N = 100000;"),
         "a variable or constant can hold 8192"},
        {"a.wgsl", wgsl("", "var<workgroup> a: array<f32, 1 << 20>;"),
         "a variable or constant can hold 8192"},
        {"a.wgsl", wgsl("", "alias A = array<mat4x4f, 0xffffffffu>;"), "this type is too large"},
        {"a.wgsl", wgsl("", "@group(0) @binding(0) var s: binding_array<sampler, 2>;"),
         "arrays of textures or samplers"},
        {"a.wgsl", wgsl("", "@group(0) @binding(0) var t: texture_external;"), "`texture_external` isn't"},
        {"a.frag", glsl("x = x" + times(20000, " + x") + ";"), "this statement is too long"},
        {"a.frag", glsl("x = x" + times(20000, ", x") + ";"), "this statement is too long"},
        {"a.frag", glsl("x = " + times(2000, "x > 0. ? x : ") + "x;"), "this statement is too long"},
        {"a.frag", glsl(times(2000, "if (x > 0.) x = 1.; else ") + ";"), "this statement is too long"},
        {"a.frag", "#define F(a) a\n" + times(20000, "F("), "more than 200 brackets"},
        {"a.frag", glsl("g40();", "void g0() {}" + times(40, "void g{0}() {{ g{1}(); g{1}(); }}")),
         "this function leads to"},
        {"a.frag", glsl("float a[100000]; a[0] = x;"), "a variable or constant can hold 8192"},
        {"a.frag", glsl("x = a[1][0].x;", "buffer B { mat4 a[100000000]; };"), "this type is too large"},
    }));
    INFO(text.substr(0, 200));
    CHECK_THAT(error(path, text), StartsWith(path + ":2: " + message));
}

TEST_CASE_METHOD(ShaderBench, "a shader just within the limits loads") {
    const auto [path, text] = GENERATE(table<std::string, std::string>({
        {"a.wgsl", wgsl("x = x" + times(5900, " + x") + ";")},
        {"a.wgsl", wgsl("if x == 0 {}" + times(700, " else if x == {0} {{ x = 1; }}"))},
        {"a.wgsl", wgsl(times(7000, "x += 1;"), "const T = array(" + times(8000, "-{0}.0,") + ");")},
        {"a.wgsl", wgsl("", "const c0 = 1;" + times(990, "const c{0} = c{1} + 1;") +
                                "var<private> a: array<f32, c990>;")},
        {"a.wgsl", wgsl("let p: ptr<storage, A> = &a;",
                        "alias A = array<f32, 1000000>; @group(0) @binding(0) var<storage> a: A;")},
        {"a.frag", glsl("x = x" + times(5900, " + x") + ";")},
        {"a.frag", glsl(times(650, "if (x > 0.) x = 1.; else ") + ";")},
        {"a.frag", glsl("x = T[int(x)];", "const float T[] = {" + times(8000, "-{0}.,") + "0.};")},
    }));
    INFO(text.substr(0, 200));
    CHECK(error(path, text) == "no error");
}

// MOLT_MUTATIONS sets how many are tried.
TEST_CASE_METHOD(ShaderBench, "a mutated shader loads, or is an error that names its file") {
    const auto [path, text] = GENERATE(table<std::string, std::string>({
        {"a.wgsl", R"(
            const N = vec2(2, 0x3u); alias V = vec3<f32>; @id(1) override gain: f32 = 1.5;
            struct Light { @align(16) way: V, @size(16) power: f32, turns: array<mat2x4f, max(N.x, 1) * 2> }
            struct Out { @builtin(position) at: vec4f, @location(N[1] - 3) @interpolate(flat) id: u32 }
            @group(0) @binding(0) var<uniform> light: Light;
            @group(0) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;
            @group(1) @binding(0) var picture: texture_2d<f32>;
            fn sum(n: u32) -> f32 { var s = gain; for (var i = 0u; i < n; i++) { s += light.power; } return s; }
            @vertex fn v(@location(0) at: V) -> Out { return Out(vec4(at, sum(2)), 1); }
            @fragment fn f(i: Out) -> @location(0) vec4f { return textureLoad(picture, N, atomicAdd(&counts[i.id], 1)); })"},
        {"a.glsl", R"(#version 330
            struct Light { vec3 way; float k[2]; }; uniform Light light; uniform mat2 skew = mat2(1.0), turn;
            #define HALF(x) (x * 0.5)
            #ifdef VERTEX
            layout(location = 1) in vec3 at; out Block { vec2 uv; flat int id; } o;
            void main() { o.uv = skew * at.xy; o.id = gl_VertexID % 2; gl_Position = vec4(HALF(at), light.k[1]); }
            #elif defined(FRAGMENT)
            in Block { vec2 uv; flat int id; } i; uniform sampler2D picture; uniform sampler2DShadow shadow;
            layout(std430) buffer B { uint n; vec4 items[]; };
            vec4 look(sampler2D s, vec2 uv) { switch (i.id) { case 0: return texture(s, uv); default: break; } }
            void main() { gl_FragColor = look(picture, i.uv) * texture(shadow, light.way) + items[atomicAdd(n, 1u)]; }
            #endif)"},
    }));
    compile(path, text);
    const char* chosen = std::getenv("MOLT_MUTATIONS");
    const long count = chosen ? std::strtol(chosen, nullptr, 10) : 400;
    Random random(1);
    long loaded = 0;
    for (long i = 0; i < count; ++i) {
        const std::string changed = mutated(text, random), message = error(path, changed);
        INFO(changed);
        if (message == "no error")
            ++loaded;
        else
            REQUIRE_THAT(message, StartsWith(path + ":"));
        if (path == "a.wgsl") error_of([&] { (void)builtin_shader("unchecked", changed); });
    }
    CHECK(loaded > count / 100);
    CHECK(loaded < count / 2);
}
