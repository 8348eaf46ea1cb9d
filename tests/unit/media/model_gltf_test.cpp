#include "model_files.h"

#include "core/error.h"
#include "media/image.h"

#include <catch2/catch_test_macros.hpp>

#include <numbers>

using namespace molt;
using namespace molt::test;
using glm::vec2, glm::vec3, glm::vec4;

namespace {

constexpr float nan_float = std::numeric_limits<float>::quiet_NaN();

/// One node with one primitive, whose positions are accessor 0.
std::string one_mesh(std::string_view attributes = "", std::string_view members = "") {
    return fmt(
        R"("nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0{}}}{}}}]}}])",
        attributes, members);
}

std::string with_material(std::string_view material, std::string_view members = R"("images": [])") {
    return fmt(R"({}, "materials": [{}], {})", one_mesh("", R"(, "material": 0)"), material, members);
}

const std::string& red_png() {
    static const std::string png = encode_png(Pixels({2, 1}, Color::rgb(0xff0000)));
    return png;
}

} // namespace

TEST_CASE("a glTF's attributes arrive as written") {
    const Model model =
        triangle()
            .floats("VEC3", {0, 0, 2, 0, 0, 1, 0, 0, 1})
            .floats("VEC4", {1, 0, 0, 1, 1, 0, 0, -1, 0, 1, 0, 1})
            .floats("VEC2", {0, 0.25f, 1, 0, 0, 1})
            .floats("VEC2", {2, 3, 0, 0, 0, 0})
            .floats("VEC3", {0.5f, 0, 0, 0, 1, 0, 0, 0, 1})
            .load(one_mesh(R"(, "NORMAL": 1, "TANGENT": 2, "TEXCOORD_0": 3, "TEXCOORD_1": 4, "COLOR_0": 5)"));
    const Model::Mesh& mesh = model.meshes.at(0);
    CHECK(mesh.indices == std::vector<std::uint32_t>{0, 1, 2});
    CHECK(mesh.normals[0] == vec3(0, 0, 1));
    CHECK(mesh.tangents == std::vector<vec4>{{1, 0, 0, 1}, {1, 0, 0, -1}, {0, 1, 0, 1}});
    CHECK(mesh.uvs[0][0] == vec2(0, 0.25f));
    CHECK(mesh.uvs[1][0] == vec2(2, 3));
    CHECK(mesh.colors == std::vector<vec4>{{0.5f, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}});
    CHECK((mesh.min == vec3(0) && mesh.max == vec3(1, 1, 0)));
    CHECK((model.materials.at(0).metallic == 1 && model.materials[0].base_color == vec4(1)));
    CHECK(model.warnings.empty());
}

TEST_CASE("quantised attributes become floats") {
    const Model model =
        Gltf()
            .shorts("VEC3", {0, 0, 0, 300, 0, 0, 0, -2, 0})
            .shorts("VEC3", {0, 0, -32768, 0, 0, 32767, 0, 0, 32767}, R"(, "normalized": true)")
            .bytes("VEC2", {255, 51, 0, 0, 0, 0}, R"(, "normalized": true)")
            .load(one_mesh(R"(, "NORMAL": 1, "TEXCOORD_1": 2)") +
                  R"(, "extensionsRequired": ["KHR_mesh_quantization"])");
    CHECK(model.meshes.at(0).positions == std::vector<vec3>{{0, 0, 0}, {300, 0, 0}, {0, -2, 0}});
    CHECK(model.meshes[0].normals[0] == vec3(0, 0, -1));
    CHECK(near(vec3(model.meshes[0].uvs[1].at(0), 0), {1, 0.2f, 0}));
}

TEST_CASE("accessors may be interleaved or sparse") {
    FileSet files =
        Gltf().floats("VEC3", {9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0}, R"(, "byteOffset": 4)").files(one_mesh());
    files["m.gltf"] = replaced(replaced(files["m.gltf"], R"("count": 4)", R"("count": 3)"), R"("buffer": 0)",
                               R"("buffer": 0, "byteStride": 16)");
    CHECK(load_model(files, "m.gltf").meshes.at(0).positions ==
          std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});

    const Model sparse =
        Gltf()
            .raw("", R"("type": "VEC3", "componentType": 5126, "count": 3, "sparse": {"count": 2,
                                  "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})")
            .bytes("SCALAR", {1, 2})
            .floats("VEC3", {5, 0, 0, 0, 7, 0})
            .load(one_mesh());
    CHECK(sparse.meshes.at(0).positions == std::vector<vec3>{{0, 0, 0}, {5, 0, 0}, {0, 7, 0}});
}

TEST_CASE("strips and fans become triangles that face the same way") {
    for (const auto& [mode, order] :
         {std::pair{5, std::vector<std::uint8_t>{0, 1, 3, 2}}, {6, {0, 1, 2, 3}}}) {
        const Model model = Gltf()
                                .floats("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0})
                                .bytes("SCALAR", order)
                                .load(one_mesh("", fmt(R"(, "indices": 1, "mode": {})", mode)));
        CHECK(model.meshes.at(0).normals == std::vector(6, vec3(0, 0, 1)));
    }
}

TEST_CASE("missing normals are flat, and broken ones are mended") {
    Gltf folded;
    folded.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}).bytes("SCALAR", {0, 1, 2, 0, 2, 3});
    const Model flat = folded.load(one_mesh("", R"(, "indices": 1)"));
    CHECK(flat.meshes.at(0).normals ==
          std::vector<vec3>{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}});

    const Model mended = triangle()
                             .floats("VEC3", {0, 0, 0, nan_float, 0, 0, 1, 0, 0})
                             .floats("VEC4", std::vector(12, nan_float))
                             .load(one_mesh(R"(, "NORMAL": 1, "TANGENT": 2)"));
    CHECK(mended.meshes.at(0).normals == std::vector<vec3>{{0, 0, 1}, {0, 0, 1}, {1, 0, 0}});
}

TEST_CASE("a material keeps every factor and texture") {
    const Model model = triangle().raw(red_png()).load(with_material(
        R"({"name": "paint", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
            "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0, 0.75], "metallicFactor": 0, "roughnessFactor": 0.125,
                                     "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}},
            "normalTexture": {"index": 1, "scale": -2}, "occlusionTexture": {"index": 1, "strength": 0.5, "texCoord": 1},
            "emissiveTexture": {"index": 1},
            "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 8}}})",
        R"("textures": [{"source": 1, "sampler": 0}, {"extensions": {"EXT_texture_webp": {"source": 1}}}],
           "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
           "images": [{"uri": "unused.png"}, {"bufferView": 1}])"));
    const Model::Material& m = model.materials.at(0);
    CHECK(m.name == "paint");
    CHECK((m.base_color == vec4(0.5f, 1, 0, 0.75f) && m.metallic == 0 && m.roughness == 0.125f));
    CHECK((m.emissive == vec3(1, 0.5f, 0) && m.emissive_strength == 8));
    CHECK((m.normal_scale == -2 && m.occlusion_strength == 0.5f && m.occlusion_texture.uv_set == 1));
    CHECK((m.alpha_mode == Model::AlphaMode::Mask && m.alpha_cutoff == 0.25f && m.double_sided && m.unlit));
    CHECK((m.base_color_texture.wrap_x == Model::Wrap::Clamp &&
           m.base_color_texture.wrap_y == Model::Wrap::Mirror));
    CHECK((m.base_color_texture.nearest && !m.normal_texture.nearest &&
           m.normal_texture.wrap_x == Model::Wrap::Repeat));
    CHECK(m.normal_texture.transform == glm::mat3(1));
    for (const auto& texture : {m.base_color_texture, m.metallic_roughness_texture, m.normal_texture,
                                m.occlusion_texture, m.emissive_texture})
        CHECK(texture.image == 0);
    REQUIRE(model.images.size() == 1);
    CHECK(model.images[0].pixels == Pixels({2, 1}, Color::rgb(0xff0000)));
}

TEST_CASE("a texture transform scales, turns and then moves") {
    const Model model = triangle().raw(red_png()).load(with_material(
        R"({"emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
            {"offset": [0.1, 0.2], "rotation": 0.6435011, "scale": [2, 3], "texCoord": 1}}}})",
        R"("textures": [{"source": 0}], "images": [{"bufferView": 1}])"));
    const Model::Texture& texture = model.materials.at(0).emissive_texture;
    // The angle's cosine is 0.8 and its sine 0.6.
    CHECK(near(texture.transform * vec3(0, 0, 1), {0.1f, 0.2f, 1}));
    CHECK(near(texture.transform * vec3(1, 0, 1), {1.7f, -1, 1}));
    CHECK(near(texture.transform * vec3(0, 1, 1), {1.9f, 2.6f, 1}));
    CHECK(texture.uv_set == 1);
}

TEST_CASE("buffers and images are found from the model's folder, in a GLB or in a URI") {
    const std::string members =
        with_material(R"({"emissiveTexture": {"index": 0}})",
                      R"("textures": [{"source": 0}], "images": [{"uri": "../art/r%C3%B8d%20100%.png"}])");
    const FileSet made = triangle().files(members);
    const std::string inside =
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    const FileSet files{{"art/rød 100%.png", red_png()},
                        {"ships/a b.bin", made.at("m.bin")},
                        {"ships/a.gltf", replaced(made.at("m.gltf"), "m.bin", "./a%20b.bin")},
                        {"ships/b.gltf", "\xef\xbb\xbf" + replaced(made.at("m.gltf"), "m.bin", inside)},
                        {"ships/c.GLB", triangle().glb(members)}};
    for (const char* path : {"ships/a.gltf", "ships/b.gltf", "ships/c.GLB"}) {
        const Model model = load_model(files, path);
        CHECK(model.meshes.at(0).max == vec3(1, 1, 0));
        CHECK(model.images.at(0).name == "art/rød 100%.png");
    }
}

TEST_CASE("nodes keep their names and transforms, with parents first") {
    const Model model =
        triangle().load(R"("scene": 1, "scenes": [{"nodes": [4]}, {"nodes": [2, 3]}], "nodes": [
        {"name": "twin", "scale": [-1, 0, 2], "rotation": [0, 2, 0, 0], "mesh": 0},
        {"matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 4, 5, 6, 1], "mesh": 0},
        {"name": "twin", "children": [0, 1], "translation": [1, 2, 3]}, {"name": "ROOT"}, {"name": "elsewhere"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}, {"attributes": {"POSITION": 0}}]}])");
    const auto& nodes = model.nodes;
    REQUIRE(nodes.size() == 4);
    CHECK((nodes[0].name == "twin" && nodes[0].parent == Model::none && nodes[0].position == vec3(1, 2, 3)));
    CHECK((nodes[1].name == "twin" && nodes[1].parent == 0 && nodes[1].scale == vec3(-1, 0, 2)));
    CHECK(nodes[1].rotation == glm::quat::wxyz(0, 0, 1, 0));
    CHECK((nodes[2].name.empty() && nodes[2].position == vec3(4, 5, 6) && nodes[2].scale == vec3(2)));
    CHECK(near(nodes[2].rotation * vec3(1, 0, 0), {0, 1, 0}));
    CHECK((nodes[3].name == "ROOT" && nodes[3].parent == Model::none));
    CHECK((nodes[1].meshes == std::vector{0, 1} && nodes[2].meshes == nodes[1].meshes));
}

TEST_CASE("a matrix may mirror or flatten") {
    const Model model =
        triangle().load(R"("nodes": [{"matrix": [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1]},
                                                     {"matrix": [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]}])");
    CHECK(near(model.nodes.at(0).rotation * model.nodes[0].scale, {3, 2, 4}));
    CHECK(near(model.nodes.at(1).rotation * model.nodes[1].scale, {3, 2, 0}));
}

TEST_CASE("each node gets its own skin, and a vertex its four heaviest joints") {
    const Model model =
        triangle()
            .bytes("VEC4", {1, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0})
            .bytes("VEC4", {255, 0, 0, 0, 1, 50, 50, 50, 0, 0, 0, 0}, R"(, "normalized": true)")
            .bytes("VEC4", {9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0})
            .bytes("VEC4", {0, 0, 0, 0, 50, 0, 0, 0, 0, 0, 0, 0}, R"(, "normalized": true)")
            .floats("MAT4",
                    [] {
                        std::vector<float> matrices(80);
                        matrices[16 + 13] = -2;
                        return matrices;
                    }())
            .load(R"("scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0, "skin": 0}, {"mesh": 0, "skin": 1}, {"mesh": 0}, {"children": [4, 5, 6, 7]}, {}, {}, {}, {}],
        "skins": [{"joints": [3, 4, 5, 6, 7], "inverseBindMatrices": 5}, {"joints": [7, 6, 5, 4, 3]}],
        "meshes": [{"name": "arm", "primitives": [{"attributes":
            {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 3, "WEIGHTS_1": 4}}]}])");
    const Model::Skin &first = model.skins.at(model.nodes[0].skin),
                      &second = model.skins.at(model.nodes[1].skin);
    CHECK(first.joints == std::vector{3, 4, 5, 6, 7});
    CHECK(first.inverse_bind_matrices[1][3] == vec4(0, -2, 0, 0));
    CHECK(second.joints == std::vector{7, 6, 5, 4, 3});
    CHECK(second.inverse_bind_matrices == std::vector(5, glm::mat4(1)));
    CHECK(model.nodes[2].skin == Model::none);

    const Model::Mesh& mesh = model.meshes.at(model.nodes[0].meshes.at(0));
    CHECK(mesh.weights == std::vector<vec4>{{1, 0, 0, 0}, vec4(0.25f), {1, 0, 0, 0}});
    CHECK((mesh.joints[0][0] == 1 && mesh.joints[1] == std::array<std::uint16_t, 4>{4, 1, 2, 3}));
    CHECK(model.warnings ==
          std::vector<std::string>{
              R"(m.gltf: mesh "arm" has vertices with more than four joints; the weakest are left out)"});
}

TEST_CASE("morph targets are deltas, with the node's weights or else the mesh's") {
    const Model model = triangle().floats("VEC3", {0, 0, 0, -1, 0, -1, 0, 0, 0}).load(R"(
        "nodes": [{"mesh": 0}, {"mesh": 0, "weights": [1, 0]}],
        "meshes": [{"weights": [0.5, -1], "extras": {"targetNames": ["turn", "rest"]},
                    "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}, {}]}]}])");
    const auto& targets = model.meshes.at(0).morph_targets;
    REQUIRE(targets.size() == 2);
    CHECK((targets[0].name == "turn" && targets[0].weight == 0.5f && targets[1].weight == -1));
    CHECK(targets[0].positions == std::vector<vec3>{{0, 0, 0}, {-1, 0, -1}, {0, 0, 0}});
    CHECK(targets[0].normals == std::vector(3, vec3(1, 0, -1)));
    CHECK(targets[1].positions == std::vector(3, vec3(0)));
    CHECK(model.meshes.at(model.nodes[1].meshes.at(0)).morph_targets[0].weight == 1);
}

TEST_CASE("an animation has the file's channels and no others, in seconds") {
    const Model model = triangle()
                            .floats("SCALAR", {0.5f, 2.5f})
                            .floats("VEC3", {0, 0, 0, 4, 8, 0})
                            .shorts("VEC4", {0, 0, 0, 32767, 0, 0, -32767, -32767}, R"(, "normalized": true)")
                            .floats("SCALAR", {9, 9, 0, -1, 4, 0, 0, 0, 1, -3, 9, 9})
                            .load(R"("nodes": [{"name": "a"}, {"name": "a", "mesh": 0, "scale": [2, 2, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}, {"POSITION": 0}]}]}],
        "animations": [{"name": "go",
            "samplers": [{"input": 1, "output": 2}, {"input": 1, "output": 3},
                         {"input": 1, "output": 4, "interpolation": "CUBICSPLINE"},
                         {"input": 1, "output": 2, "interpolation": "STEP"}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}},
                         {"sampler": 1, "target": {"node": 1, "path": "rotation"}},
                         {"sampler": 2, "target": {"node": 1, "path": "weights"}},
                         {"sampler": 3, "target": {"node": 0, "path": "scale"}},
                         {"sampler": 3, "target": {"path": "pointer"}}]}])");
    const Model::Animation& go = model.animations.at(0);
    REQUIRE(go.channels.size() == 4);
    CHECK((go.name == "go" && go.duration == 2.5f && go.channels[0].node == 1 && go.channels[3].node == 0));

    CHECK(go.channels[0].vector_at(1) == vec3(1, 2, 0));
    CHECK((go.channels[0].vector_at(-1) == vec3(0) && go.channels[0].vector_at(9) == vec3(4, 8, 0)));
    CHECK(go.channels[0].vector_at(nan_float) == vec3(0));
    // A third of a quarter turn, the short way round and at a steady rate.
    CHECK(near(go.channels[1].rotation_at(0.5f + 2 / 3.0f) * vec3(1, 0, 0),
               {std::numbers::sqrt3 / 2, 0.5f, 0}));
    // Halfway, a spline is the mean of its keys plus an eighth of (slope out - slope in) * seconds.
    std::array<float, 2> weights{};
    go.channels[2].sample(1.5f, weights);
    CHECK(weights == std::array{1.5f, -2.0f});
    CHECK((go.channels[3].vector_at(2.4f) == vec3(0) && go.channels[3].vector_at(2.5f) == vec3(4, 8, 0)));
}

TEST_CASE("animations get names of their own, start at 0 and keep their jumps") {
    const auto animation = [](std::string_view name) {
        return fmt(R"({{"name": "{}", "samplers": [{{"input": 1, "output": 0}}],
                       "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "scale"}}}}]}})",
                   name);
    };
    const Model model = triangle()
                            .floats("SCALAR", {-1, 1, 1})
                            .load(fmt(R"("nodes": [{{}}], "animations": [{}, {}, {}])", animation(""),
                                      animation("run"), animation("run")));
    REQUIRE(model.animations.size() == 3);
    CHECK((model.animations[0].name == "animation 1" && model.animations[1].name == "run" &&
           model.animations[2].name == "run 3"));
    CHECK(model.animations[0].channels[0].vector_at(1) == vec3(0.5f, 0, 0));
    CHECK(model.animations[0].channels[0].vector_at(2.001f) == vec3(0, 1, 0));
}

TEST_CASE("what is left out of a glTF is named in a warning") {
    const Model model =
        triangle().load(one_mesh("", R"(, "mode": 1)") +
                        R"(, "extensionsUsed": ["KHR_materials_sheen", "KHR_texture_transform"])");
    CHECK(model.meshes.empty());
    CHECK(model.warnings ==
          std::vector<std::string>{
              "m.gltf: the extension KHR_materials_sheen is not supported, and is ignored",
              R"(m.gltf: the lines of mesh "meshes[0]" are left out; only triangles are drawn)"});
}
