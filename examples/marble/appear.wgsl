// A node effect: the marble comes together out of white-hot specks.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> progress: f32;

@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(picture, linear, uv);
    // Each speck has its own moment, from 0 to 1.
    let speck = floor(uv * vec2f(160, 90));
    let moment = fract(dot(speck, vec2f(0.7549, 0.5698)));
    let age = progress * 1.5 - moment;
    return vec4f(mix(vec3f(0.8, 1, 0.95), color.rgb, saturate(age * 2)), color.a * step(0, age));
}
