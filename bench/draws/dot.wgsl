struct Dot {
    place: vec2f,
    tint: vec4f,
}
@group(0) @binding(0) var<uniform> dot: Dot;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(dot.place + vec2f(f32(index & 1u), f32(index >> 1u)) * 0.01, 0, 1);
}

@fragment fn paint() -> @location(0) vec4f {
    return dot.tint;
}
