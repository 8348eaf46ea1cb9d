#include "cover.wgsl"

@group(0) @binding(0) var<uniform> tint: vec4f;
@group(0) @binding(1) var<storage, read> given: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> results: array<f32>;
@group(2) @binding(0) var picker: sampler;
@group(2) @binding(1) var test: sampler_comparison;
@group(2) @binding(2) var flat: texture_2d<f32>;
@group(2) @binding(3) var cube: texture_cube<f32>;
@group(2) @binding(4) var layers: texture_2d_array<f32>;
@group(2) @binding(5) var volume: texture_3d<f32>;
@group(2) @binding(6) var shadow: texture_depth_2d;
@group(2) @binding(7) var integers: texture_2d<u32>;
@group(3) @binding(0) var canvas: texture_storage_2d<rgba8unorm, write>;

@vertex fn mesh(@location(0) position: vec2f, @location(3) shift: vec2f) -> @builtin(position) vec4f {
    return vec4f(position + shift, 0, 1);
}
@vertex fn counted(@builtin(instance_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(i), 0, 0, 1); }
@vertex fn pulled(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(given[i], 0, 1); }

struct Several { @location(0) a: vec4f, @location(1) b: vec2f, @location(3) c: u32 }
struct Deep { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }

@fragment fn nothing() {}
@fragment fn plain() -> @location(0) vec4f { return tint; }
@fragment fn several() -> Several { return Several(); }
@fragment fn deep() -> Deep { return Deep(vec4f(1), 7); }
@fragment fn whole() -> @location(0) vec4u { return textureLoad(integers, vec2i(99), 3); }
@fragment fn sampled() -> @location(0) vec4f { return textureSample(flat, picker, vec2f()); }
@fragment fn round() -> @location(0) vec4f { return textureSample(cube, picker, vec3f(1)); }
@fragment fn layered() -> @location(0) vec4f { return textureSample(layers, picker, vec2f(), 99); }
@fragment fn solid() -> @location(0) vec4f { return textureSample(volume, picker, vec3f()); }
@fragment fn shadowed() -> @location(0) vec4f { return vec4f(textureSampleCompare(shadow, test, vec2f(), 0.5)); }
@fragment fn writing() -> @location(0) vec4f { results[1000] = 1; return vec4f(); }
@fragment fn painting() -> @location(0) vec4f { textureStore(canvas, vec2i(99), vec4f()); return vec4f(); }

@compute @workgroup_size(4) fn copy(@builtin(global_invocation_id) id: vec3u) { results[id.x] = given[id.x].x * tint.x; }
@compute @workgroup_size(1) fn paint() { textureStore(canvas, vec2i(), textureLoad(flat, vec2i(), 0)); }
// OpenGL has no way to do this.
@compute @workgroup_size(1) fn gather() { results[0] = textureLoad(shadow, vec2i(), 0); }
