@group(0) @binding(0) var<storage, read_write> counts: array<u32>;
@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(1) fn main() {
    counts[0] += 1u;
    textureStore(picture, vec2u(0), vec4f(unpack4x8unorm(100000u).bgr, 1));
}
