// Draws meshes: lit, or into the sun's shadow map. Light is counted so that 1 shows a white, matt surface
// that faces it as white. The structs and the features are as scene_renderer.cpp has them.

// What a pipeline doesn't use is compiled out, which matters most on a software rasteriser.
override features: u32 = 0;
const TEXTURED = 1u;
const BUMPED = 2u;
const MAPPED = 4u;
const MASKED = 8u;
const LIT = 16u;
const SHADOWED = 32u;
const LAMPS = 64u;
const NEUTRAL = 128u;
const ACES = 256u;
const ENCODED = 512u;

fn has(feature: u32) -> bool {
    return (features & feature) != 0;
}

struct Lamp {
    position: vec3f,
    range: f32,
    light: vec3f,
}

struct Frame {
    to_clip: mat4x4f,
    to_shadow: mat4x4f,
    eye: vec4f, // a point, or for an orthographic camera the direction to it
    forward: vec4f, // the plane that depth is measured from
    to_sun: vec3f,
    shadow_texel: f32,
    sunlight: vec3f,
    shadow_distance: f32,
    sky: vec3f,
    exposure: f32,
    ground: vec3f,
    lamp_count: u32,
    lamps: array<Lamp, 32>,
}

struct Map {
    u: vec4f, // w is the UV set
    v: vec4f, // w is 0 if texels come as linear, 1 as sRGB, and 2 as premultiplied sRGB
}

struct Surface {
    color: vec4f,
    emissive: vec3f,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    least_alpha: f32,
    vertex_count: u32,
    maps: array<Map, 5>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> surface: Surface;
@group(0) @binding(2) var<uniform> sun_to_clip: mat4x4f;
@group(0) @binding(4) var<storage> bends: array<vec4f>; // see Geometry::bends
@group(0) @binding(5) var<storage> poses: array<vec4f>; // see Scene::poses
@group(0) @binding(6) var shadow_map: texture_depth_2d;
@group(0) @binding(7) var shadow_map_sampler: sampler_comparison;
@group(0) @binding(8) var color_map: texture_2d<f32>;
@group(0) @binding(9) var color_map_sampler: sampler;
@group(0) @binding(10) var emissive_map: texture_2d<f32>;
@group(0) @binding(11) var emissive_map_sampler: sampler;
@group(0) @binding(12) var normal_map: texture_2d<f32>;
@group(0) @binding(13) var normal_map_sampler: sampler;
@group(0) @binding(14) var metal_map: texture_2d<f32>;
@group(0) @binding(15) var metal_map_sampler: sampler;
@group(0) @binding(16) var occlusion_map: texture_2d<f32>;
@group(0) @binding(17) var occlusion_map_sampler: sampler;
@group(0) @binding(3) var picture: texture_2d<f32>;

// Zero stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

// Vertices

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) x_axis: vec3f,
    @location(6) y_axis: vec3f,
    @location(7) z_axis: vec3f,
    @location(8) origin: vec3f,
    @location(9) tint: vec4f,
    @location(10) pose: u32,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) opacity: f32, // the node's, which counts whatever the surface's alpha mode
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uvs: vec4f,
    @location(1) alpha: f32,
    @location(2) opacity: f32,
}

// Morphs a vertex. With joints, the mean of their transforms takes the place of the instance's.
fn bent(vertex: Vertex, index: u32) -> Vertex {
    var out = vertex;
    let head = poses[vertex.pose];
    let first_joint = vertex.pose + 1 + u32(head.x);
    for (var i = vertex.pose + 1; i < first_joint; i++) {
        let at = (u32(poses[i].x) * surface.vertex_count + index) * 2;
        out.position += bends[at].xyz * poses[i].y;
        out.normal += bends[at + 1].xyz * poses[i].y;
    }
    if head.y != 0 {
        let joints = first_joint + vec4u(bends[index * 2]) * 3;
        let weights = bends[index * 2 + 1];
        let axes = transpose(mat3x4f(
            joint_rows(joints) * weights, joint_rows(joints + 1) * weights, joint_rows(joints + 2) * weights));
        out.x_axis = axes[0];
        out.y_axis = axes[1];
        out.z_axis = axes[2];
        out.origin = axes[3];
    }
    return out;
}

fn joint_rows(at: vec4u) -> mat4x4f {
    return mat4x4f(poses[at.x], poses[at.y], poses[at.z], poses[at.w]);
}

fn in_world(v: Vertex) -> vec4f {
    return vec4f(mat3x3f(v.x_axis, v.y_axis, v.z_axis) * v.position + v.origin, 1);
}

fn point_of(v: Vertex) -> Point {
    let world = in_world(v);
    // The cofactors keep a normal square to its surface under any scale, and turn it over under a mirror.
    let cofactors = mat3x3f(cross(v.y_axis, v.z_axis), cross(v.z_axis, v.x_axis), cross(v.x_axis, v.y_axis));
    let hand = select(1.0, -1.0, dot(cofactors[0], v.x_axis) < 0);
    var out = Point(frame.to_clip * world, world.xyz, unit(cofactors * v.normal) * hand, vec4f(), vec4f(),
                    surface.color * v.color * vec4f(v.tint.rgb, 1), v.tint.a);
    if has(BUMPED) {
        out.tangent = vec4f(unit(mat3x3f(v.x_axis, v.y_axis, v.z_axis) * v.tangent.xyz), v.tangent.w * hand);
    }
    if has(TEXTURED | BUMPED | MAPPED) {
        out.uvs = v.uvs;
    }
    return out;
}

fn caster_of(v: Vertex) -> Caster {
    return Caster(sun_to_clip * in_world(v), v.uvs, surface.color.a * v.color.a, v.tint.a);
}

@vertex fn still(vertex: Vertex) -> Point {
    return point_of(vertex);
}

@vertex fn posed(vertex: Vertex, @builtin(vertex_index) index: u32) -> Point {
    return point_of(bent(vertex, index));
}

@vertex fn still_caster(vertex: Vertex) -> Caster {
    return caster_of(vertex);
}

@vertex fn posed_caster(vertex: Vertex, @builtin(vertex_index) index: u32) -> Caster {
    return caster_of(bent(vertex, index));
}

// Textures

fn uv_for(map: Map, uvs: vec4f) -> vec2f {
    let uv = vec3f(select(uvs.xy, uvs.zw, map.u.w != 0), 1);
    return vec2f(dot(map.u.xyz, uv), dot(map.v.xyz, uv));
}

fn color_of(map: Map, texel: vec4f) -> vec4f {
    if map.v.w == 0 {
        return texel;
    }
    let c = max(texel.rgb, vec3f()) / select(1, max(texel.a, 1e-6), map.v.w == 2);
    return vec4f(select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045)), texel.a);
}

fn bumped(in: Point, normal: vec3f) -> vec3f {
    let uv = uv_for(surface.maps[2], in.uvs);
    let bump = textureSample(normal_map, normal_map_sampler, uv).xyz * 2 - 1;
    // Without tangents, how the UVs change from pixel to pixel shows which ways are right and up.
    let dx = dpdx(in.world);
    let dy = dpdy(in.world);
    let uv_dx = dpdx(uv);
    let uv_dy = dpdy(uv);
    let hand = sign(uv_dx.x * uv_dy.y - uv_dy.x * uv_dx.y);
    let given = in.tangent.w != 0;
    let along = select((dx * uv_dy.y - dy * uv_dx.y) * hand, in.tangent.xyz, given);
    let right = unit(along - normal * dot(normal, along));
    let side = cross(normal, right);
    let up = side * sign(select(dot(side, dx * uv_dy.x - dy * uv_dx.x) * hand, in.tangent.w, given));
    return unit((right * bump.x + up * bump.y) * surface.normal_scale + normal * bump.z);
}

// Light

struct Spot {
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f, // seen head on
    roughness: f32,
}

// Lambert's diffuse light, and GGX's with Smith's shadowing and Schlick's Fresnel term.
fn reflected(spot: Spot, to_light: vec3f) -> vec3f {
    let middle = unit(to_light + spot.to_eye);
    let nl = saturate(dot(spot.normal, to_light));
    let nv = max(abs(dot(spot.normal, spot.to_eye)), 1e-4);
    let nh = saturate(dot(spot.normal, middle));
    let a = spot.roughness * spot.roughness;
    let lobe = a / (nh * nh * (a * a - 1) + 1);
    let visible = 0.5 / mix(2 * nl * nv, nl + nv, a);
    let edge = 1 - saturate(dot(spot.to_eye, middle));
    let fresnel = mix(spot.specular, vec3f(1), edge * edge * edge * edge * edge);
    return (spot.diffuse * (1 - fresnel) + fresnel * (lobe * lobe * visible)) * nl;
}

// A sky over a ground. A smooth surface mirrors the horizon between them, and a rough one blurs it.
fn ambient(spot: Spot) -> vec3f {
    let edge = 1 - saturate(dot(spot.normal, spot.to_eye));
    let grazing = max(spot.specular, vec3f(1 - spot.roughness));
    let fresnel = mix(spot.specular, grazing, edge * edge * edge * edge * edge);
    let blur = spot.roughness * spot.roughness;
    let height = mix(reflect(-spot.to_eye, spot.normal).y, spot.normal.y, blur);
    let mirrored = 0.5 + 0.5 * height * (1 + blur + 0.03) / (abs(height) + blur + 0.03);
    return spot.diffuse * (1 - fresnel) * mix(frame.ground, frame.sky, spot.normal.y * 0.5 + 0.5) +
           fresnel * mix(frame.ground, frame.sky, mirrored);
}

fn sunlit(world: vec3f, normal: vec3f) -> f32 {
    // A surface would shade itself, so the test is made a little way off it.
    let lifted = world + (normal + frame.to_sun * 0.5) * frame.shadow_texel;
    let at = (frame.to_shadow * vec4f(lifted, 1)).xyz;
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5;
    let depth = min(at.z, 1);
    let d = vec2f(0.6, -0.6) / f32(textureDimensions(shadow_map).x);
    let lit = textureSampleCompareLevel(shadow_map, shadow_map_sampler, uv + d.xx, depth) +
              textureSampleCompareLevel(shadow_map, shadow_map_sampler, uv + d.xy, depth) +
              textureSampleCompareLevel(shadow_map, shadow_map_sampler, uv + d.yx, depth) +
              textureSampleCompareLevel(shadow_map, shadow_map_sampler, uv + d.yy, depth);
    let faded = saturate(dot(frame.forward, vec4f(world, 1)) / frame.shadow_distance * 10 - 9);
    return select(mix(lit / 4, 1, faded), 1, max(abs(at.x), abs(at.y)) > 1);
}

fn lamplight(spot: Spot, world: vec3f) -> vec3f {
    var sum = vec3f();
    for (var i = 0u; i < frame.lamp_count; i++) {
        let to_lamp = frame.lamps[i].position - world;
        let squared = max(dot(to_lamp, to_lamp), 1e-4);
        let part = squared / (frame.lamps[i].range * frame.lamps[i].range);
        if part < 1 {
            let fade = 1 - part * part;
            sum += reflected(spot, unit(to_lamp)) * frame.lamps[i].light * (fade * fade / squared);
        }
    }
    return sum;
}

// Khronos's PBR Neutral curve, which leaves colours as they are until they near white.
fn neutral(light: vec3f) -> vec3f {
    let least = min(min(light.r, min(light.g, light.b)), 0.08);
    let color = light - (least - 6.25 * least * least);
    let peak = max(max(color.r, max(color.g, color.b)), 0.76);
    let pressed = 1 - 0.0576 / (peak - 0.52);
    return mix(vec3f(pressed), color * (pressed / peak), 1 / (0.15 * (peak - pressed) + 1));
}

// Narkowicz's fit of the ACES film curve.
fn aces(light: vec3f) -> vec3f {
    let x = light * 0.6;
    return saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
}

fn lit_color(in: Point, base: vec3f, front: bool) -> vec3f {
    let side = select(-1.0, 1.0, front);
    let smooth_normal = unit(in.normal);
    var normal = smooth_normal;
    if has(BUMPED) {
        normal = bumped(in, normal);
    }
    var metallic = surface.metallic;
    var roughness = surface.roughness;
    var light = surface.emissive;
    var open = 1.0;
    if has(MAPPED) {
        let glow = textureSample(emissive_map, emissive_map_sampler, uv_for(surface.maps[1], in.uvs));
        let metal = textureSample(metal_map, metal_map_sampler, uv_for(surface.maps[3], in.uvs));
        let occlusion = textureSample(occlusion_map, occlusion_map_sampler, uv_for(surface.maps[4], in.uvs));
        light *= color_of(surface.maps[1], glow).rgb;
        metallic *= metal.b;
        roughness *= metal.g;
        open = mix(1, occlusion.r, surface.occlusion_strength);
    }
    // A perfect mirror would show a light as a point too small to see.
    let spot = Spot(normal * side, unit(frame.eye.xyz - in.world * frame.eye.w), base * (1 - metallic),
                    mix(vec3f(0.04), base, metallic), clamp(roughness, 0.06, 1));
    var sun = reflected(spot, frame.to_sun) * frame.sunlight;
    if has(SHADOWED) {
        sun *= sunlit(in.world, smooth_normal * side);
    }
    light += sun + ambient(spot) * open;
    if has(LAMPS) {
        light += lamplight(spot, in.world);
    }
    light = min(light * frame.exposure, vec3f(60000)); // as much as a target of halves holds
    if has(NEUTRAL) {
        return neutral(light);
    }
    if has(ACES) {
        return aces(light);
    }
    return light;
}

fn base_color(color: vec4f, uvs: vec4f) -> vec4f {
    if !has(TEXTURED) {
        return color;
    }
    let map = surface.maps[0];
    return color * color_of(map, textureSample(color_map, color_map_sampler, uv_for(map, uvs)));
}

@fragment fn shade(in: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    // At an edge, multisampling asks for points outside the triangle, whose colours can be anything.
    let base = base_color(saturate(in.color), in.uvs);
    var color = base.rgb;
    if has(LIT) {
        color = lit_color(in, color, front);
    }
    if has(MASKED) && base.a < surface.cutoff {
        discard;
    }
    return vec4f(color, 1) * max(base.a, surface.least_alpha) * in.opacity;
}

// Of what is blended, the parts that are at least half opaque cast shadows.
@fragment fn holed_caster(in: Caster) {
    let alpha = base_color(vec4f(in.alpha), in.uvs).a;
    if alpha < surface.cutoff || max(alpha, surface.least_alpha) * in.opacity < 0.499 {
        discard;
    }
}

// From the working target to the canvas's

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >= 2 && index <= 4)) * 2 - 1, 0, 1);
}

@fragment fn lay_over(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let texel = textureLoad(picture, vec2i(at.xy), 0);
    if !has(ENCODED) {
        return texel;
    }
    let c = texel.rgb / max(texel.a, 1e-6);
    return vec4f(select(1.055 * pow(c, vec3f(1 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308)), 1) * texel.a;
}
