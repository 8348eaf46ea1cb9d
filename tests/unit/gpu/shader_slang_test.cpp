#include "gpu/shaders/slang/slangc.h"
#include "shader_bench.h"

#include <SDL3/SDL_stdinc.h>

using namespace molt;
using namespace molt::gpu;

namespace {

/// Has a cache of its own, and can put a script in slangc's place.
struct SlangBench : ShaderBench {
    SlangBench() { SDL_setenv_unsafe("XDG_CACHE_HOME", to_utf8(tools / "cache").c_str(), 1); }
    ~SlangBench() {
        SDL_unsetenv_unsafe("XDG_CACHE_HOME");
        SDL_unsetenv_unsafe("MOLT_SLANGC");
    }

    void replace_slangc(const std::string& script) const {
        tools.write("slangc", "#!/bin/sh\n" + script);
        std::filesystem::permissions(tools / "slangc", std::filesystem::perms::owner_all);
        SDL_setenv_unsafe("MOLT_SLANGC", to_utf8(tools / "slangc").c_str(), 1);
    }

    Scratch tools;
};

const std::string compute = "[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {}\n";

} // namespace

TEST_CASE_METHOD(SlangBench, "Slang: declarations come back with the user's names and types") {
    const ShaderCode code =
        compile({{"fx/a.slang", R"(import lib.light_types;
        uniform float4 tint_0; uniform float3x4 model; uniform float w[2]; uniform float2 v[2]; uniform bool on;
        uniform int idle;
        struct Material { float4 base; Texture2D map; SamplerState how; };
        ParameterBlock<Material> material; ConstantBuffer<Light> light;
        Sampler2D picture; TextureCube unused; StructuredBuffer<Light> lights; RWStructuredBuffer<float4x4> results;
        [SpecializationConstant] const int COUNT = 2;
        struct Out { float4 at : SV_Position; float2 uv; };
        [shader("vertex")] Out vs(float3 position, uint id) { return { mul(model, float4(position, id)).xyzz, v[1] }; }
        [shader("fragment")] float4 fs(Out i) : SV_Target {
          return on ? tint_0 * twice(w[1]) * COUNT * light.k[0] : picture.Sample(i.uv) * material.map.Sample(material.how, i.uv);
        }
        [shader("compute")] [numthreads(1, 1, 1)] void step() { results[0] = lights[0].way.x; })"},
                 {"fx/lib/light-types.slang",
                  "#include \"../../twice.h\"\nstruct Light { float3 way; float k[2]; };"},
                 {"twice.h", "float twice(float x) { return x * 2; }"}});
    CHECK(layout(binding(code, "").type) ==
          "{tint_0@0 f4, model@16 f4x3/16, w@80 [2/16 f1], v@112 [2/16 f2], on@144 u1, idle?@148 i1}160");
    CHECK(layout(binding(code, "light").type) == "{way@0 f3, k@16 [2/16 f1]}48");
    CHECK(layout(binding(code, "lights").type) == "[0/32 {way@0 f3, k@12 [2/4 f1]}32]");
    CHECK(layout(binding(code, "results").type) == "[0/64 f4x4/16]");
    CHECK(layout(binding(code, "material").type) == "{base@0 f4}16");
    CHECK(binding(code, "unused").dimension == Dimension::Cube);
    REQUIRE(code.entry_points.size() == 3);
    CHECK(listed(code.entry_points[0].inputs) == "position@0 f3, id@1 u1");
    CHECK(used(code, 1) == Names{"", "light", "material.how", "material.map", "picture", "picture_sampler"});
    CHECK(used(code, 2) == Names{"lights", "results"});
    CHECK(std::tuple(code.entry_points[2].name, code.entry_points[2].where) ==
          std::tuple("step", "fx/a.slang:13"));
    CHECK(code.overrides.at(0).name == "COUNT");
    CHECK(std::ranges::includes(asked_for,
                                Names{"fx/lib/light-types.slang", "fx/lib/light_types.slang", "twice.h"}));
}

TEST_CASE_METHOD(SlangBench, "Slang: an error names the user's file and line") {
    CHECK(error({{"a.slang", "import b;\n" + compute}, {"b.slang", "\r\nint f() { return x; }"}}) ==
          "b.slang:2: undefined identifier 'x'.\n  2 | int f() { return x; }");
    CHECK_THAT(error("a.slang", "\nimport missing;"),
               StartsWith("a.slang:2: cannot open file 'missing.slang'"));
    CHECK(asked_for.contains("missing.slang"));
    CHECK_THAT(error("a.slang", "void main() {}"), StartsWith("a.slang: has no entry point"));
}

TEST_CASE_METHOD(SlangBench, "Slang: a shader reads nothing outside its game") {
    tools.write("outside.slang", "int f() { return 1; }");
    const std::string outside = to_utf8(tools / "outside.slang");
    CHECK_THAT(error("a.slang", fmt("\n#include \"{}\"\n{}", outside, compute)), StartsWith("a.slang:2: "));
    CHECK_THAT(error("a.slang", "import \"../outside.slang\";"), StartsWith("a.slang:1: "));
    CHECK(error("a.slang", fmt("#define NAME \"{}\"\nimport NAME;\n{}", outside, compute)) ==
          "a.slang: it imports or includes a file outside the game");
}

TEST_CASE_METHOD(SlangBench, "Slang: slangc runs again only for other content") {
    const std::string real = slangc_path();
    replace_slangc(fmt("echo >>\"$0.runs\"; exec '{}' \"$@\"", real));
    for (const char* library : {"", "", "// edited"})
        compile({{"a.slang", "import b;\n" + compute}, {"b.slang", library}});
    CHECK(std::filesystem::file_size(tools / "slangc.runs") == 2);
}

TEST_CASE_METHOD(SlangBench, "Slang: a slangc that is missing, crashes or sticks is an error") {
    SDL_setenv_unsafe("MOLT_SLANGC", to_utf8(tools / "none").c_str(), 1);
    CHECK_THAT(error("a.slang", compute), StartsWith("a.slang: Slang needs slangc, and MOLT_SLANGC names"));
    replace_slangc("kill -KILL $$");
    CHECK_THAT(error("a.slang", compute), StartsWith("a.slang: slangc crashed"));
    replace_slangc("exec sleep 600");
    CHECK(error_of([] {
              (void)slang::run_slangc({"a.slang", {{"a.slang", ""}}}, std::chrono::milliseconds(50));
          }) == "slangc was stopped after 0.05 seconds");
}
