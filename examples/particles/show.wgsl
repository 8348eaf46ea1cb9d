// Brings the light that has added up into the screen's range.

const NIGHT = vec3f(0.001, 0.001, 0.004);

@group(0) @binding(0) var light: texture_2d<f32>;

@fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let sum = NIGHT + textureLoad(light, vec2i(position.xy), 0).rgb;
    return vec4f(pow(1 - exp(-sum), vec3f(1 / 2.2)), 1);
}
