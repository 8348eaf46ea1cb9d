@group(0) @binding(0) var<uniform> amount: f32;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picker: sampler;

@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(picture, picker, uv) * amount;
}
