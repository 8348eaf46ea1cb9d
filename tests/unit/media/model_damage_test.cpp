#include "model_files.h"

#include "core/error.h"
#include "core/random.h"
#include "media/model/mend.h"
#include "media/model/run_importer.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace molt;
using namespace molt::test;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

namespace {

/// A skinned, morphed and animated triangle.
Gltf puppet() {
    return triangle()
        .bytes("SCALAR", {0, 1, 2})
        .bytes("VEC4", {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0})
        .floats("VEC4", {0.5f, 0.5f, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
        .floats("SCALAR", {0, 1, 2})
        .floats("SCALAR", {2, 1, 0})
        .bytes("SCALAR", {0, 1, 3})
        .floats("VEC3", {0, 0, 0, 1, 0, 0, 0, std::numeric_limits<float>::infinity(), 0});
}

constexpr const char* puppet_members = R"("scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0, "skin": 0, "children": [1]}, {"children": [2], "scale": [1, 2, 1]}, {"name": "tip"}],
    "skins": [{"joints": [1, 2]}], "materials": [{"emissiveFactor": [1, 0, 0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1,
                                "material": 0, "mode": 4, "targets": [{"POSITION": 0}]}]}],
    "animations": [{"name": "wave", "samplers": [{"input": 4, "output": 3}, {"input": 4, "output": 5}],
                    "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}},
                                 {"sampler": 1, "target": {"node": 0, "path": "weights"}}]}])";

std::string error_after(std::string_view from, std::string_view to) {
    FileSet files = puppet().files(puppet_members);
    files["m.gltf"] = replaced(files["m.gltf"], from, to);
    return model_error(files, "m.gltf");
}

std::string damaged(std::string bytes, Random& random) {
    const std::size_t at = random.up_to(bytes.size() - 1), digit = bytes.find_first_of("0123456789", at);
    const std::uint64_t kind = digit == std::string::npos ? random.up_to(2) : random.up_to(7);
    if (kind == 0) return bytes.substr(0, at);
    if (kind == 1) return bytes.replace(at, 1, 1, static_cast<char>(random.next()));
    if (kind == 2) return bytes.replace(at, 4, "\xff\xff\xff\x7f");
    if (kind == 3) return bytes.replace(digit, 1, random.up_to(1) ? "-1" : "3e38");
    return bytes.replace(digit, 1, std::to_string(random.up_to(7)));
}

/// Runs a shell script in the importer's place.
void run_script(const std::string& script, models::Patience patience = {}) {
    (void)models::run_importer(
        {"/bin/sh", "-c", script}, [](const std::string&) { return std::string(1 << 20, 'x'); }, patience);
}

} // namespace

TEST_CASE("a broken glTF gets a message that names the file, the place and the cause") {
    const std::vector<std::array<std::string_view, 3>> cases{
        {R"("scene": 0)", R"("scene": 0, "extensionsRequired": ["KHR_draco_mesh_compression"])",
         "it needs the extension KHR_draco_mesh_compression, which is not supported"},
        {R"("2.0")", R"("1.0")", "it is glTF 1.0; only glTF 2 is supported"},
        {R"("skins":)", R"("skins")", "its JSON is not valid: parse error at line 3"},
        {"m.bin", "gone.bin", "gone.bin: not found"},
        {"m.bin", "%ff%1b.bin", "??.bin: not found"},
        {"m.bin", "scheme://m.bin", R"(buffers[0].uri is "scheme://m.bin"; it must be a path)"},
        {"m.bin", "data:;base64,AA!A", "buffers[0].uri is not valid base64"},
        {R"("byteLength": 36)", R"("byteLength": 999)",
         "bufferViews[0] ends at byte 999, but m.bin has only 164"},
        {R"("byteLength": 36)", R"("byteLength": 35)",
         "accessors[0] needs 36 bytes, but its buffer view has 35"},
        {R"("indices": 1)", R"("indices": 6)",
         "meshes[0].primitives[0].indices has the index 3, but there are 3 vertices"},
        {R"("indices": 1)", R"("indices": 4)",
         "accessors[4].componentType is 5126, where an unsigned integer type is needed"},
        {R"("POSITION": 0)", R"("POSITION": 3)", R"(accessors[3].type is "VEC4", where "VEC3" is needed)"},
        {R"("POSITION": 0)", R"("POSITION": 7)", R"(mesh "meshes[0]" has a position that is infinite)"},
        {R"("material": 0)", R"("material": 1)",
         "meshes[0].primitives[0].material is 1, but there is no materials[1]"},
        {"[1, 0, 0]", "[1, 0]", "materials[0].emissiveFactor must be a list of 3 numbers"},
        {R"("name": "tip")", R"("children": [0])", "nodes[0] is its own ancestor"},
        {R"("children": [1])", R"("children": [1, 2])",
         "nodes[1].children[0] is 2, which is already a child of nodes[0]"},
        {"[1, 2]", "[1]",
         "meshes[0].primitives[0].attributes.JOINTS_0 has the joint 1, but the skin has 1 joints"},
        {R"("input": 4)", R"("input": 5)", R"(animation "wave" has keys whose times go backwards)"},
        {R"("output": 3)", R"("output": 3, "interpolation": "CUBICSPLINE")",
         "animations[0].samplers[0] has 12 numbers, but its 3 keys need 36"},
    };
    CHECK(puppet().error(puppet_members).empty());
    for (const auto& [from, to, message] : cases)
        CHECK_THAT(error_after(from, to), StartsWith(fmt("m.gltf: {}", message)));
}

TEST_CASE("a glTF's missing or broken image is an error") {
    const std::string textured =
        R"("textures": [{"source": 0}], "images": [{"uri": "a.png"}], "materials": [{"normalTexture": {"index": 0},)";
    FileSet files = puppet().files(replaced(puppet_members, R"("materials": [{)", textured));
    CHECK(model_error(files, "m.gltf") == "m.gltf: a.png: not found");
    files["a.png"] = "words";
    CHECK_THAT(model_error(files, "m.gltf"), StartsWith("m.gltf: a.png: unknown image format"));
}

TEST_CASE("a file that is no model says so") {
    const FileSet files{
        {"empty.glb", ""},      {"short.glb", puppet().glb(puppet_members).substr(0, 99)},
        {"other.gltf", "[]"},   {"words.obj", "These are only words, and quite a few.\n"},
        {"words.fbx", "words"}, {"disguised.stl", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"}};
    CHECK(model_error(files, "gone.glb") == "gone.glb: not found");
    CHECK(model_error(files, "empty.glb") == "empty.glb: the file is empty");
    CHECK_THAT(model_error(files, "short.glb"), StartsWith("short.glb: the file is cut short: it has 99 of"));
    CHECK_THAT(model_error(files, "other.gltf"), StartsWith("other.gltf: it is JSON, but not glTF"));
    CHECK(model_error(files, "words.obj") == "words.obj: it holds no triangles; is it a .obj file?");
    CHECK_THAT(model_error(files, "words.fbx"), StartsWith("words.fbx: "));
    CHECK_THAT(model_error(files, "disguised.stl"), StartsWith("disguised.stl: "));
    CHECK_THAT(model_error(files, "a.blend"),
               StartsWith("a.blend: not a model; a model's name ends in one of .gltf, .glb"));
}

TEST_CASE("nodes may nest as deep as the limit and no deeper") {
    const auto chain = [](std::size_t length) {
        std::string nodes;
        for (std::size_t i = 1; i < length; ++i) nodes += fmt(R"({{"children": [{}]}},)", i);
        return fmt(R"("nodes": [{}{{}}])", nodes);
    };
    CHECK(triangle().load(chain(Model::max_depth)).nodes.size() == Model::max_depth);
    CHECK(triangle().error(chain(Model::max_depth + 1)) == "m.gltf: nodes[256] is nested over 256 deep");
}

TEST_CASE("a damaged model is refused by name, or keeps every promise") {
    FileSet whole = puppet().files(puppet_members);
    whole["m.glb"] = puppet().glb(puppet_members);
    whole["m.obj"] = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nvt 0 1\nvn 0 0 1\nusemtl a\nf 1/1/1 "
                     "2/1/1 4/1/1 3/1/1\n";
    whole["m.mtl"] = "newmtl a\nKd 1 0.5 0\nNs 20\nd 0.5\n";
    Random random(3);
    for (const auto& [target, path] :
         {std::pair{"m.gltf", "m.gltf"}, {"m.bin", "m.gltf"}, {"m.glb", "m.glb"}, {"m.obj", "m.obj"}}) {
        int loaded = 0, refused = 0;
        for (int round = 0; round < 50; ++round) {
            FileSet files = whole;
            files[target] = damaged(files[target], random);
            CAPTURE(target, round);
            const std::string error = model_error(files, path);
            ++(error.empty() ? loaded : refused);
            if (!error.empty()) CHECK_THAT(error, StartsWith(fmt("{}: ", std::string_view(path))));
        }
        CHECK((loaded > 0 && refused > 0));
    }
}

TEST_CASE("nonsense from the importer is refused or mended") {
    models::Imported imported{puppet().load(puppet_members)};
    const std::string packed = models::pack(imported);
    int refused = 0;
    for (std::size_t at = 0; at < packed.size(); ++at) {
        std::string bytes = packed;
        bytes[at] = static_cast<char>(at % 2 ? 0xff : 0x7f);
        CAPTURE(at);
        try {
            Model model = models::unpack(bytes).model;
            models::mend(model, 0);
            require_promises(model);
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 0);
}

TEST_CASE("an importer that crashes, babbles, hangs or is missing costs only an error") {
    CHECK_THROWS_WITH(run_script("kill -KILL $$"), ContainsSubstring("the importer crashed"));
    CHECK_THROWS_WITH(run_script("echo some other words"), ContainsSubstring("the importer crashed"));
    const std::string ask = R"(printf '\0\0\0\0\1\0\0\0a'; )";
    CHECK_THROWS_WITH(run_script(ask + "exit"), ContainsSubstring("the importer crashed"));
    CHECK_THROWS_WITH(run_script(ask + "exec sleep 60", {0.05, 0}), ContainsSubstring("didn't finish"));
    CHECK_THROWS_WITH(run_script("exec sleep 60", {0.05, 0}), ContainsSubstring("didn't finish"));
    CHECK_THROWS_WITH(models::run_importer({"/no/importer"}, [](const std::string&) { return ""; }),
                      StartsWith("models need Molt's importer, /no/importer, which can't be run"));
    CHECK(model_problem().empty());
}
