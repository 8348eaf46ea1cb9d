#include "shader_bench.h"

#include <catch2/generators/catch_generators.hpp>
#include <cstring>

using namespace molt;
using namespace molt::gpu;

TEST_CASE_METHOD(ShaderBench, "GLSL: the stages share their plain uniforms, with initialisers") {
    const ShaderCode code = compile({{"a.frag", R"(#version 330 core
        uniform float gain; uniform mat3 turn;
        struct Light { vec3 way; bool on; }; uniform Light lights[2];
        out vec4 color;
        void main() { color = vec4(turn * lights[1].way * gain, 1); })"},
                                     {"a.vert", R"(#version 330 core
        const float TWO = 2.0;
        layout(location = 3) uniform highp float gain = -TWO / 4.0, idle, steps[] = float[](5, 6);
        uniform mat2 skew = mat2(1, 2, 3, 4);
        void main() { gl_Position = vec4(skew[0], steps[1], 1); })"}},
                                    2);
    REQUIRE(code.bindings.size() == 1);
    const Binding& plain = binding(code, "");
    CHECK(layout(plain.type) ==
          "{gain?@0 f1, idle?@4 f1, steps?@16 [2/16 f1], skew?@48 f2x2/8, turn@80 f3x3/16, "
          "lights@128 [2/16 {way@0 f3, on?@12 u1}16]}160");
    std::vector<float> initial(40), expected{-0.5, 0, 0, 0, 5, 0, 0, 0, 6, 0, 0, 0, 1, 2, 3, 4};
    REQUIRE(plain.initial.size() == 160);
    std::memcpy(initial.data(), plain.initial.data(), 160);
    expected.resize(40);
    CHECK(initial == expected);
}

TEST_CASE_METHOD(ShaderBench, "GLSL: blocks, samplers and images have the user's names") {
    const ShaderCode code = compile("a.frag", R"(
        layout(std140, binding = 0) uniform Camera { vec3 eye; float planes[2]; };
        layout(set = 2, binding = 0) uniform Fog { float density; } fog;
        layout(push_constant) uniform Push { int mode; } push;
        layout(std430) readonly buffer Cells { vec2 cells[]; };
        layout(std430) writeonly buffer Tally { uint count; vec3 items[]; } tally;
        layout(rgba16f) writeonly uniform image2D picture;
        struct Material { sampler2D diffuse; float shine; }; uniform Material material;
        uniform samplerCube sky; uniform sampler2DShadow shadow; uniform usampler2DArray idle, layers;
        layout(constant_id = 7) const int STEPS = 2;
        out vec4 color;
        float lit(sampler2DShadow map) { for (int i = 0; i < STEPS * 2; i++) if (i > 3) return 0.; return texture(map, eye); }
        vec4 look(samplerCube map) { return texture(map, eye); }
        void main() {
          color = look(sky) * lit(shadow) * fog.density + texture(material.diffuse, cells[0]);
          tally.count = texelFetch(layers, ivec3(0), 0).x;
          imageStore(picture, ivec2(0), color);
        })");
    CHECK(used(code) == Names{"Camera", "cells", "fog", "layers", "layers_sampler", "material.diffuse",
                              "material.diffuse_sampler", "picture", "shadow", "shadow_sampler", "sky",
                              "sky_sampler", "tally"});
    CHECK(layout(binding(code, "Camera").type) == "{eye@0 f3, planes?@16 [2/16 f1]}48");
    CHECK(layout(binding(code, "cells").type) == "[0/8 f2]");
    CHECK(layout(binding(code, "tally").type) == "{count@0 u1, items@16 [0/16 f3]}32");
    CHECK(std::pair(binding(code, "cells").access, binding(code, "tally").access) ==
          std::pair(Access::Read, Access::ReadWrite));
    CHECK(std::tuple(binding(code, "cells").alias, binding(code, "fog").alias,
                     binding(code, "material.diffuse").alias) == std::tuple("Cells", "Fog", "diffuse"));
    CHECK(binding(code, "push").kind == Binding::Kind::Uniform);
    CHECK(binding(code, "picture").storage_format == "rgba16float");
    CHECK(binding(code, "sky").dimension == Dimension::Cube);
    CHECK(binding(code, "shadow").texel == Texel::Depth);
    CHECK(binding(code, "shadow_sampler").comparison);
    CHECK(std::pair(binding(code, "idle").dimension, binding(code, "idle").texel) ==
          std::pair(Dimension::Array, Texel::Uint));
    CHECK(std::tuple(code.overrides.at(0).name, code.overrides.at(0).key) == std::tuple("STEPS", "7"));
}

TEST_CASE_METHOD(ShaderBench, "GLSL: varyings meet by name, and otherwise count in the order written") {
    const std::string vertex = R"(
        in vec3 position; layout(location = 1) in uint id; in mat2 model;
        out vec2 uv; out mat2 frame; out Extra { flat int n; } extra;
        void main() { extra.n = int(id); frame = model; uv = position.xy; gl_Position = vec4(gl_VertexID); })";
    const ShaderCode code = compile({{"a.vert", vertex}, {"a.frag", R"(
        in Extra { flat int n; } other; in float never_read; in vec2 uv; out vec4 first, second;
        void main() { second = vec4(other.n); first = uv.xyxy; })"}},
                                    2);
    CHECK(listed(code.entry_points[0].inputs) == "position@0 f3, id@1 u1, model@2 f2, model@3 f2");
    CHECK(listed(code.entry_points[0].outputs) == "uv@0 f2, frame@1 f2, frame@2 f2, n@3 i1");
    CHECK(listed(code.entry_points[1].inputs) == "uv@0 f2, n@3 i1");
    CHECK(listed(code.entry_points[1].outputs) == "first@0 f4, second@1 f4");

    const ShaderCode mixed =
        compile({{"a.vert", vertex}, {"f.wgsl", "@fragment fn f(@location(5) uv: vec2f) {}"}}, 2);
    CHECK(listed(mixed.entry_points[1].outputs) == "frame@0 f2, frame@1 f2, n@2 i1, uv@5 f2");

    CHECK_THAT(
        error({{"a.vert", vertex}, {"a.frag", "out vec4 c;\nin vec4 tint;\nvoid main() { c = tint; }"}}, 2),
        StartsWith("a.frag:2: 'tint': the vertex shader has no such output"));
}

TEST_CASE_METHOD(ShaderBench, "GLSL: every version's way of writing loads") {
    const std::string text = GENERATE(
        "uniform sampler2D texture; varying vec2 uv; void main() { gl_FragColor = texture2D(texture, uv); }",
        "#version 100\n#extension GL_OES_standard_derivatives : enable\n#ifdef GL_ES\nprecision mediump "
        "float;\n"
        "#endif\nuniform sampler2D texture; void main() { gl_FragData[0] = texture2DLodEXT(texture, vec2(0), "
        "0.); }",
        "\xef\xbb\xbf#version 300 es\r\nprecision highp float;\r\nuniform lowp sampler2D texture; out vec4 "
        "buffer;\r\n"
        "vec4 sample(sampler2D sampler) { return textureLod(sampler, vec2(0), 0.); };\r\n"
        "float fma(float a, float b, float c) { return a; }\r\n"
        "void main() { float filter = fma(1., 2., 3.); buffer = sample(texture) * filter; }",
        "// first\n#version 450 /* and\nmore */\nlayout(binding = 4) uniform texture2D texture;\n"
        "layout(binding = 4) uniform sampler texture_sampler; layout(location = 0) out vec4 c;\n"
        "void main() { c = textureLod(sampler2D(texture, texture_sampler), vec2(0), 0); }");
    INFO(text);
    const ShaderCode code = compile("a.frag", text);
    CHECK(used(code) == Names{"texture", "texture_sampler"});
    CHECK(code.entry_points[0].outputs.size() == 1);
}

TEST_CASE_METHOD(ShaderBench, "GLSL: a .glsl file's content says what it is") {
    const auto stages = [&](const std::string& text) {
        std::vector<Stage> found;
        for (const EntryPoint& entry : compile("a.glsl", text).entry_points) found.push_back(entry.stage);
        return found;
    };
    CHECK(stages("layout(local_size_x = 8) in; void main() {}") == std::vector{Stage::Compute});
    CHECK(stages("void main() { gl_Position = vec4(0); }") == std::vector{Stage::Vertex});
    CHECK(stages("void main() {} // no gl_Position") == std::vector{Stage::Fragment});
    CHECK(stages("#ifdef FRAGMENT\nvoid main() {}\n#elif defined(VERTEX)\nvoid main() { gl_Position = "
                 "vec4(0); }\n#endif") == std::vector{Stage::Vertex, Stage::Fragment});
    CHECK(error("a.glsl", "float f() { return 1.; }") ==
          "a.glsl: there is no `void main()`, nor a mainImage");
    CHECK_THAT(error({{"a.frag", "void main() {}"}, {"b.frag", "void main() {}"}}, 2),
               StartsWith("b.frag: can't go with a.frag"));
}

TEST_CASE_METHOD(ShaderBench, "GLSL: Shadertoy's form needs only the inputs that it reads") {
    const std::string text =
        GENERATE("void mainImage(out vec4 O, vec2 U) { O += texture(iChannel2, U) * iTime; }",
                 "uniform vec3 iResolution; uniform float iTime; uniform sampler2D iChannel2;\n"
                 "void mainImage(out vec4 O, in vec2 U) { O = texture(iChannel2, U) * iTime; }",
                 "#define mainImage(O, U) O = texture(iChannel2, U) * iGlobalTime");
    const ShaderCode code = compile("a.glsl", text);
    CHECK(code.shadertoy);
    CHECK(used(code) == Names{"", "iChannel2", "iChannel2_sampler"});
    Names needed;
    for (const Member& member : binding(code, "").type.members)
        if (!member.optional) needed.insert(member.name);
    CHECK(needed == Names{"iResolution", "iTime"});
    CHECK(binding(code, "").type.members.size() == 10);
    CHECK_FALSE(compile("a.frag", "void mainImage() {} void main() { mainImage(); }").shadertoy);
}

TEST_CASE_METHOD(ShaderBench, "GLSL: an error names the user's file and line") {
    Texts texts{{"fx/a.frag",
                 "#version 330\n#include \"lib/b.glsl\"\n#include \"lib/b.glsl\"\n#define X(a) \\\n a\n"
                 "void main() { X(\n1); f(); }"},
                {"fx/lib/b.glsl", "#include \"../a.frag\"\n/*\n*/\nvoid f() { }"}};
    CHECK(compile(texts).entry_points[0].where == "fx/a.frag:6");
    CHECK(asked_for == Names{"fx/a.frag", "fx/lib/b.glsl"});
    texts[1].second = "\nvoid f() { sample = 1; } // why";
    CHECK(error(texts) ==
          "fx/lib/b.glsl:2: 'sample': undeclared identifier\n  2 | void f() { sample = 1; } // why");
    texts[1].second = "\n\n#error stop";
    CHECK_THAT(error(texts), StartsWith("fx/lib/b.glsl:3: '#error': stop"));
    texts[1].second = "";
    CHECK_THAT(error(texts), StartsWith("fx/a.frag:7: 'f': no matching"));
    CHECK_THAT(error("a.frag", "\n#include \"new.glsl\"\n"), StartsWith("a.frag:2: new.glsl: not found"));
    CHECK(asked_for.contains("new.glsl"));
    CHECK_THAT(error("a.frag", "void mainImage(out vec4 O, vec2 U) { O = x; }"), StartsWith("a.frag:1: 'x'"));
    CHECK_THAT(error({{"a.vert", "uniform float k; void main() { gl_Position = vec4(k); }"},
                      {"a.frag", "uniform int k; out vec4 c; void main() { c = vec4(k); }"}},
                     2),
               StartsWith("a.frag: ") && ContainsSubstring("Types must match") && ContainsSubstring(" k"));
}

TEST_CASE_METHOD(ShaderBench, "GLSL: what WebGPU lacks is refused at its line") {
    const auto [declarations, body, message] = GENERATE(table<std::string, std::string, std::string>({
        {"uniform sampler2D t[2];", "c = texture(t[0], c.xy);", "arrays of samplers"},
        {"uniform samplerBuffer t;", "c = texelFetch(t, 0);", "WebGPU has no such kind"},
        {"writeonly uniform image2D t;", "imageStore(t, ivec2(0), c);", "'t' needs a format"},
        {"layout(row_major) uniform B { mat4 m; };", "c = m[0];", "'m': matrices are given by columns"},
        {"", "double d = c.x; c.y = float(d * d);", "only numbers of 32 bits"},
        {"buffer B { uvec2 n; };", "atomicAdd(n.x, 1u);", "WebGPU doesn't support atomic operations on part"},
        {"buffer B { int n; };", "c.x = atomicCompSwap(n, 1, 2);", "WebGPU doesn't support atomicCompSwap"},
        {"", "c.xy = gl_PointCoord;", "WebGPU doesn't support gl_PointCoord"},
        {"", "switch (int(c.x)) { default: c.x = 1; case 1: c.y = 1; }", "`default` must be last"},
        {"", "switch (int(c.x)) { case 0: c.z = 1; default: break; case 1: c.y = 1; }",
         "`default` must be last"},
        {"layout(location = 0) in vec2 p;", "c.xy = interpolateAtCentroid(p);",
         "WebGPU doesn't support interp"},
    }));
    const bool contains_uniform = declarations.find("uniform") != std::string::npos;
    CHECK_THAT(error("a.frag", fmt("out vec4 c; {}\nvoid main() {{\n{}\n}}", declarations, body)),
               StartsWith(fmt("a.frag:{}: {}", contains_uniform ? 1 : 3, message)));
}
