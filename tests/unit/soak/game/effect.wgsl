@group(0) @binding(0) var<uniform> amount: f32;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picker: sampler;

@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return mix(textureSample(picture, picker, uv), vec4f(unpack4x8unorm(100000u).bgr, 1), amount);
}
