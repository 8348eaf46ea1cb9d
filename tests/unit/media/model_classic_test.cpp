#include "model_files.h"

#include "media/image.h"

#include <catch2/catch_test_macros.hpp>

using namespace molt;
using namespace molt::test;
using glm::vec2, glm::vec3, glm::vec4;

namespace {

constexpr const char* square =
    "mtllib looks\\paint.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "usemtl paint\nf 1/1 2/2 3/3 4/4\n";

std::string png(std::uint32_t color) {
    return encode_png(Pixels({1, 1}, Color::rgb(color)));
}

Model painted(const std::string& paint, FileSet files = {}) {
    files["art/a.obj"] = square;
    files["art/looks/paint.mtl"] = "newmtl paint\n" + paint;
    return load_model(files, "art/a.obj");
}

/// Where a point of `node` is in the model.
vec3 placed(const Model& model, int node, vec3 point) {
    for (; node != Model::none; node = model.nodes[node].parent)
        point = model.nodes[node].position + model.nodes[node].rotation * (model.nodes[node].scale * point);
    return point;
}

} // namespace

TEST_CASE("an OBJ's polygons become indexed triangles with UVs from the top left") {
    const Model::Mesh mesh = painted("").meshes.at(0);
    CHECK(mesh.indices.size() == 6);
    CHECK(mesh.normals == std::vector(4, vec3(0, 0, 1)));
    for (std::size_t i = 0; i < 4; ++i)
        CHECK(mesh.uvs[0].at(i) == vec2(mesh.positions[i].x, 1 - mesh.positions[i].y));
}

TEST_CASE("an MTL's colours and shine become metallic-roughness") {
    const Model::Material plain = painted("Kd 1 0.5 0\nKe 0 0 0.5\nNs 250\nd 0.25\n").materials.at(0);
    CHECK((near(plain.base_color, {1, 0.214f, 0}) && near(plain.emissive, {0, 0, 0.214f})));
    CHECK((plain.roughness == 0.5f && plain.metallic == 0));
    CHECK((plain.base_color.a == 0.25f && plain.alpha_mode == Model::AlphaMode::Blend));
    const Model::Material metal = painted("Ns 250\nPr 0.125\nPm 1\n").materials.at(0);
    CHECK((metal.roughness == 0.125f && metal.metallic == 1 && metal.alpha_mode == Model::AlphaMode::Opaque));
}

TEST_CASE("an MTL's textures are sought beside it, and then beside the model") {
    const Model model =
        painted("Kd 0 0 0\nmap_Kd maps\\red wall.png\nmap_Bump -bm 2 C:\\work\\bumps.png\n",
                {{"art/looks/maps/red wall.png", png(0xff0000)}, {"art/bumps.png", png(0x8080ff)}});
    const Model::Material& material = model.materials.at(0);
    CHECK(model.images.at(material.base_color_texture.image).name == "art/looks/maps/red wall.png");
    CHECK(model.images.at(material.normal_texture.image).name == "art/bumps.png");
    CHECK((material.base_color == vec4(1) && material.normal_scale == 2));
    CHECK(model.warnings.empty());

    const FileSet forward{{"a.obj", replaced(square, "\\", "/")},
                          {"looks/paint.mtl", "newmtl paint\nmap_Kd a.png\n"},
                          {"looks/a.png", png(0)}};
    CHECK(load_model(forward, "a.obj").images.at(0).name == "looks/a.png");
}

TEST_CASE("an OBJ does without a missing library, a missing texture or a height map") {
    CHECK(load_model({{"a.obj", square}}, "a.obj").warnings ==
          std::vector<std::string>{"a.obj: a material library is left out: looks/paint.mtl: not found"});
    const Model model = painted("map_Ke glow.png\nbump grey.png\n", {{"art/looks/grey.png", png(0x808080)}});
    CHECK(model.warnings ==
          std::vector<std::string>{"art/a.obj: a texture is left out: art/looks/glow.png: not found",
                                   "art/a.obj: a texture is left out: art/looks/grey.png is a height map, "
                                   "and only normal maps are supported"});
    CHECK((model.images.empty() && model.materials.at(0).emissive == vec3(0)));
}

TEST_CASE("STL and PLY take their normals from the order of the corners") {
    const FileSet files{
        {"a.stl", "solid a\nfacet normal 0 0 -1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
                  "0\nendloop\nendfacet\nendsolid a\n"},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
         "property uchar red\nproperty uchar green\nproperty uchar blue\n"
         "element face 2\nproperty list uchar int vertex_indices\nend_header\n"
         "0 0 0 255 128 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n0 0 1 0 0 0\n3 0 1 2\n3 0 2 3\n"}};
    CHECK(load_model(files, "a.stl").meshes.at(0).normals == std::vector(3, vec3(0, 0, 1)));
    const Model scan = load_model(files, "a.ply");
    CHECK(near(scan.meshes.at(0).normals[0], {0.7071f, 0, 0.7071f}));
    CHECK(near(scan.meshes[0].colors.at(0), {1, 0.216f, 0}));
    CHECK(near(scan.materials.at(0).base_color, vec3(1)));
}

TEST_CASE("an FBX arrives in metres with y up") {
    const std::string text = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UnitScaleFactor", "double", "Number", "",UNIT
        P: "UpAxis", "int", "Integer", "",2
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1
    }
}
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 {
            a: 0,0,0,200,0,0,0,0,100
        }
        PolygonVertexIndex: *3 {
            a: 0,1,-3
        }
    }
    Model: 2, "Model::sail", "Mesh" {
        Version: 232
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
}
)";
    for (const float centimetres : {1.0f, 2.54f, 100.0f}) {
        const Model model =
            load_model({{"a.fbx", replaced(text, "UNIT", std::to_string(centimetres))}}, "a.fbx");
        REQUIRE(model.nodes.size() == 2);
        CHECK(model.nodes[1].name == "sail");
        const vec3 corner = placed(model, 1, model.meshes.at(0).max);
        CAPTURE(centimetres, corner.x, corner.y, corner.z);
        CHECK(near(corner, vec3(2, 1, 0) * centimetres));
    }
}

TEST_CASE("a COLLADA file arrives in metres and seconds, with y up") {
    const Model model = load_model({{"a.dae", R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
  <library_animations><animation id="slide">
    <source id="t"><float_array id="ta" count="2">0 2</float_array><technique_common>
      <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
    <source id="x"><float_array id="xa" count="2">0 8</float_array><technique_common>
      <accessor source="#xa" count="2"><param name="X" type="float"/></accessor></technique_common></source>
    <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#x"/></sampler>
    <channel source="#s" target="door/place.X"/>
  </animation></library_animations>
  <library_visual_scenes><visual_scene id="all">
    <node id="door" name="Door"><translate sid="place">0 0 3</translate></node>
  </visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#all"/></scene>
</COLLADA>)"}},
                                   "a.dae");
    const Model::Channel& channel = model.animations.at(0).channels.at(0);
    CHECK(model.animations[0].duration == 2);
    CHECK(near(placed(model, channel.node, vec3(0)), {0, 1.5f, 0}));
    CHECK(near(placed(model, model.nodes[channel.node].parent, channel.vector_at(0.5f)), {1, 1.5f, 0}));
}
