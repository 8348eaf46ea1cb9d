// A group effect: the kelp is drawn upright, and bent here, more the higher it reaches.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> time: f32;
@group(0) @binding(3) var<uniform> current: f32;

@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let height = 1 - uv.y;
    let lean = current * height * 2 * sin(time * 1.1 - height * 8 + uv.x * 6);
    return textureSample(picture, linear, uv + vec2f(lean, 0));
}
