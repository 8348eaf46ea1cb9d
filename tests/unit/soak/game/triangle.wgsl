@group(0) @binding(0) var noise: texture_2d<f32>;

@vertex fn place(@location(0) corner: vec2f) -> @builtin(position) vec4f {
    return vec4f(corner, 0.5, 1);
}

@fragment fn paint() -> @location(0) vec4f {
    return textureLoad(noise, vec2u(0), 0);
}
