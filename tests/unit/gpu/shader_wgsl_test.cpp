#include "shader_bench.h"

#include <catch2/generators/catch_generators.hpp>

using namespace molt;
using namespace molt::gpu;

TEST_CASE_METHOD(ShaderBench, "WGSL: structs are laid out by its rules, wherever their parts are declared") {
    const ShaderCode code = compile("a.wgsl", R"(
        diagnostic(off, derivative_uniformity);
        @binding(0x2) @group(ONE,) var<storage, read_write,> données: Outer;
        /* a /* nested */ struct Outer { */
        struct Outer {
          a: f32, b: V, c: f32, @align(ONE << 5) d: vec2<u32,>, @size(20) e: atomic<i32>,
          m: mat3x2f, n: mat2x3<Real>, inner: array<Inner, 2>, rest: array<vec3f>,
        };
        struct Inner { x: vec2f, y: array<array<u32, 3>, 1u>}
        alias V = vec3<Real>; alias Real = f32; const ONE = 1;
        const_assert ONE < 2;)");
    const Binding& data = binding(code, "données");
    CHECK(layout(data.type) == "{a@0 f1, b@16 f3, c@28 f1, d@32 u2, e@40 i1, m@64 f3x2/8, n@96 f2x3/16, "
                               "inner@128 [2/24 {x@0 f2, y@8 [1/12 [3/4 u1]]}24], rest@176 [0/16 f3]}192");
    CHECK(std::tuple(data.kind, data.access, data.group, data.index) ==
          std::tuple(Binding::Kind::Storage, Access::ReadWrite, 1u, 2u));
}

TEST_CASE_METHOD(ShaderBench, "WGSL: a constant expression has the value that naga gives it") {
    const auto [expression, value] = GENERATE(table<std::string, std::uint32_t>({
        {"N * 2 + 1", 13},
        {"N - 7 / 2 * 1", 3},
        {"-(-7 / 2)", 3},
        {"-7 % 4 + 5", 2},
        {"0x1f & 0XCu", 12},
        {"(N >> 1) | 8", 11},
        {"1 << 3u", 8},
        {"~0u % 10", 5},
        {"u32(M)", 2},
        {"i32(1e1) ^ 3", 9},
        {"u32(0x1.8p2)", 6},
        {"u32(.5e+1f)", 5},
        {"u32(7. / 2 * 2)", 7},
        {"u32(UNIT / 2 * 10)", 5},
        {"max(N, 9)", 9},
        {"clamp(N, 1, 4)", 4},
        {"abs(-4i)", 4},
        {"SIZE.x * SIZE[1]", 12},
        {"SIZE.yx.y", 3},
        {"(SIZE * 2 + vec2(1)).g", 9},
        {"vec3u(SIZE, 7).z", 7},
        {"TABLE[2]", 8},
        {"PAIR.b", 5},
        {"Pair().a + 2", 2},
        {"Count(3.9)", 3},
        {"select(2, 5, (N >= 6) && !false)", 5},
        {"u32(N != 2) + 1", 2},
        {"u32(ceil(sqrt(f32(N))))", 3},
        {"u32(pow(2.0, 4.0))", 16},
        {"countOneBits(0xf1u)", 5},
        {"firstLeadingBit(40u)", 5},
        {"dot(SIZE, SIZE)", 25},
        {"u32(length(vec2f(SIZE)))", 5},
        {"u32(mat2x2f(1, 2, 3, 4)[1].x)", 3},
        {"u32(mix(2.0, 6.0, smoothstep(0.0, 2.0, 1.0)))", 4},
        {"u32(all(SIZE == SIZE))", 1},
        {"dot4I8Packed(0xff02u, 0xfe03u)", 8},
        {"u32(cross(vec3f(2, 0, 0), vec3f(0, 3, 0)).z)", 6},
    }));
    INFO(expression);
    const ShaderCode code = compile("a.wgsl", fmt(R"(
        @group(0) @binding(0) var<storage> a: array<f32, {0}>;
        const VALUE = {0}; const_assert (VALUE) == {1};
        const N = 6; const M = 2.75; const UNIT: f32 = 1; const SIZE = vec2<u32>(3, 4);
        const TABLE = array(2, 4, 8); const PAIR = Pair(1, 5);
        struct Pair {{ a: i32, b: u32 }} alias Count = u32;)",
                                                  expression, value));
    CHECK(binding(code, "a").type.count == value);
}

TEST_CASE_METHOD(ShaderBench, "WGSL: what is valid loads, though naga alone would refuse it") {
    const ShaderCode code = compile("a.wgsl", R"(
        const SUN = normalize(vec3f(0, -3, 4)); const_assert SUN.y == -0.6f;
        alias Whole = Count; alias Count = u32;
        @group(0,) @binding(0,) var picture: texture_2d<Whole,>;
        @group(0) @binding(1) var<storage, read_write,> total: atomic<Whole>;
        @diagnostic(off, derivative_uniformity) @compute @workgroup_size(1, 1, 1,)
        fn main() @diagnostic(off, derivative_uniformity) {
          const way = normalize(SUN); const up = way.y; var<function> lit = up;
          const_assert (1 + 1) * 2 == 4;
          @diagnostic(off, derivative_uniformity,) if true { atomicAdd(&total, 1,); }
        })");
    CHECK(used(code) == Names{"total"});
    CHECK(binding(code, "picture").texel == Texel::Uint);
    CHECK_THAT(error("a.wgsl", "const_assert (1) == 2;"),
               ContainsSubstring("fail") && ContainsSubstring("1 | const_assert (1) == 2;"));
}

TEST_CASE("WGSL: halves take two bytes") {
    const ShaderCode code = builtin_shader("a", "enable f16; struct S { a: f16, b: vec3h, m: mat2x3<f16> }"
                                                "@group(0) @binding(0) var<uniform> s: S;");
    CHECK(layout(binding(code, "s").type) == "{a@0 h1, b@8 h3, m@16 h2x3/8}32");
}

TEST_CASE_METHOD(ShaderBench,
                 "WGSL: an entry point uses what it and its callees name, unless a local hides it") {
    const auto [body, names] = GENERATE(table<std::string, Names>({
        {"let x = a;", {"a"}},
        {"_ = outer();", {"b"}},
        {"_ = hidden(1);", {}},
        {"let a = 1.0; _ = a;", {}},
        {"let a = a; _ = a;", {"a"}},
        {"{ var<function> a: f32; _ = a; } _ = b;", {"b"}},
        {"{ const a = 1; } _ = a;", {"a"}},
        {"for (var a = 0; a < 2; a++) { for (var b = a; b < 1; b++) {} _ = a; }", {}},
        {"for (var a = 0; a < 2; a++) {} _ = a;", {"a"}},
        {"loop { let a = 1; continuing { break if a > 0; } }", {}},
        {"var s: S; s.a = vec4f().b; /* a */ // b\n", {}},
    }));
    INFO(body);
    CHECK(used(compile("a.wgsl", fmt(R"(
        @compute @workgroup_size(1) fn main() {{ {} }}
        @group(0) @binding(0) var<uniform> a: f32;
        @group(0) @binding(1) var<uniform> b: f32;
        struct S {{ a: f32 }}
        fn outer() -> f32 {{ return inner(); }}
        fn inner() -> f32 {{ return b; }}
        fn hidden(a: f32) -> f32 {{ return a; }})",
                                     body))) == names);
}

TEST_CASE_METHOD(ShaderBench, "WGSL: stages list their inputs, outputs, textures and overrides") {
    const ShaderCode code = compile("a.wgsl", R"(const L = 2;
        struct In { @location(L + 1) id: u32, @builtin(vertex_index) n: u32, @location(0) at: vec3f }
        struct Out { @builtin(frag_depth) z: f32, @location(1) extra: vec2i, @location(0) color: vec4f }
        alias Input = In; alias Sky = texture_cube<f32>;
        @group(0) @binding(0) var sky: Sky;
        @group(0) @binding(1) var shadows: texture_depth_2d_array;
        @group(0) @binding(2) var compare: sampler_comparison;
        @group(0) @binding(3) var counts: texture_storage_3d<r32uint, write>;
        @group(0) @binding(4) var rough: texture_multisampled_2d<i32>;
        @id(L * 5) override gain = 1.0; override steps: u32;
        @vertex fn v(i: Input, @location(1) uv: vec2f) -> @builtin(position) @invariant vec4f { return vec4f(); }
        @fragment fn f() -> Out { return Out(); })");
    const EntryPoint &vertex = code.entry_points.at(0), &fragment = code.entry_points.at(1);
    CHECK(listed(vertex.inputs) == "at@0 f3, uv@1 f2, id@3 u1");
    CHECK(listed(fragment.outputs) == "color@0 f4, extra@1 i2");
    CHECK(std::tuple(vertex.writes_depth, fragment.writes_depth, fragment.where) ==
          std::tuple(false, true, "a.wgsl:12"));
    CHECK(binding(code, "sky").dimension == Dimension::Cube);
    CHECK(std::pair(binding(code, "shadows").dimension, binding(code, "shadows").texel) ==
          std::pair(Dimension::Array, Texel::Depth));
    CHECK(binding(code, "compare").comparison);
    CHECK(std::pair(binding(code, "counts").storage_format, binding(code, "counts").access) ==
          std::pair<std::string, Access>("r32uint", Access::Write));
    CHECK(std::pair(binding(code, "rough").multisampled, binding(code, "rough").texel) ==
          std::pair(true, Texel::Sint));
    REQUIRE(code.overrides.size() == 2);
    CHECK(std::tuple(code.overrides[0].key, code.overrides[0].has_default) == std::tuple("10", true));
    CHECK(std::tuple(code.overrides[1].key, code.overrides[1].has_default) == std::tuple("steps", false));
}

TEST_CASE_METHOD(ShaderBench,
                 "WGSL: a file is included once, from beside its includer, and errors point into it") {
    Texts texts{{"fx/a.wgsl", "\xef\xbb\xbf#include \"lib/b.wgsl\"\r\n/*\r\n#include \"no.wgsl\"\r\n*/\r\n"
                              "  # include \"../c.wgsl\" // caf\xe9\r\nconst A = B + C;"},
                {"fx/lib/b.wgsl", "#include \"../a.wgsl\"\n#include \"../../c.wgsl\"\nconst B = C;"},
                {"c.wgsl", "\nconst C = 1;"}};
    compile(texts);
    CHECK(asked_for == Names{"c.wgsl", "fx/a.wgsl", "fx/lib/b.wgsl"});

    texts[2].second = "\nconst C = D;";
    CHECK(error(texts) == "c.wgsl:2: no definition in scope for identifier: `D`\n  2 | const C = D;");
    texts[2].second = "";
    CHECK_THAT(error(texts), StartsWith("fx/lib/b.wgsl:3: "));

    CHECK_THAT(error("a.wgsl", "\n#include \"new.wgsl\""), StartsWith("a.wgsl:2: new.wgsl: not found"));
    CHECK(asked_for == Names{"a.wgsl", "new.wgsl"});
    CHECK_THAT(error("a.wgsl", "#include \"../x.wgsl\""),
               StartsWith("a.wgsl:1: ") && ContainsSubstring("out"));
    CHECK_THAT(error("a.wgsl", "#define A"), StartsWith("a.wgsl:1: the only line that can start with #"));
    CHECK_THAT(error("a.wgsl", "\n/* /* */\n"), StartsWith("a.wgsl:2: this comment never ends"));
}

TEST_CASE_METHOD(ShaderBench, "WGSL: an error of validation is at the innermost thing, in WGSL's words") {
    CHECK(error("a.wgsl", "fn f(a: u32) {\n  let b = vec3f();\n  let c = a * b;\n}") ==
          "a.wgsl:3: Operation Multiply can't work with (of type u32) and (of type vec3<f32>)\n  3 | let c = "
          "a * b;");
    CHECK_THAT(error("a.wgsl", "\n@vertex fn v(p: f32) -> @builtin(position) vec4f { return vec4f(); }"),
               StartsWith("a.wgsl:2: Entry point arguments"));
    CHECK_THAT(error("a.wgsl", "const a = 1;\nconst a = 2;"), StartsWith("a.wgsl:2: redefinition"));
    CHECK_THAT(error("a.hlsl", ""), StartsWith("a.hlsl: a shader's name ends in"));
}

TEST_CASE_METHOD(ShaderBench, "two files share bindings by name, and never a number") {
    const std::string vertex = R"(
        @group(0) @binding(0) var<uniform> both: vec4f;
        @group(0) @binding(1) var<uniform> place: vec4f;
        @vertex fn main() -> @builtin(position) vec4f { return both + place; })";
    const auto fragment = [](std::string_view type) {
        return fmt(R"(
            @group(1) @binding(7) var<uniform> both: {};
            @group(0) @binding(2 - 1) var<uniform> tint: vec4f;
            @fragment fn main() -> @location(0) vec4f {{ return both.x * tint; }})",
                   type);
    };
    const ShaderCode code = compile({{"v.wgsl", vertex}, {"f.wgsl", fragment("vec4f")}}, 2);
    CHECK(code.bindings.size() == 3);
    CHECK(used(code, 1) == Names{"both", "tint"});
    const ShaderCode rewritten = builtin_shader("f", code.modules.at(1).wgsl);
    for (const ShaderCode* each : {&code, &rewritten}) {
        CHECK(std::pair(binding(*each, "both").group, binding(*each, "both").index) == std::pair(0u, 0u));
        CHECK(binding(*each, "tint").index == 2);
    }
    CHECK_THAT(error({{"v.wgsl", vertex}, {"f.wgsl", fragment("vec2f")}}, 2),
               StartsWith("f.wgsl: \"both\" has another type in v.wgsl"));
}
