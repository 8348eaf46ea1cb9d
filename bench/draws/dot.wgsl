@group(0) @binding(0) var<uniform> place: vec4f;
@group(0) @binding(1) var<uniform> tint: vec4f;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return place + vec4f(f32(index & 1u), f32(index >> 1u), 0, 0) * 0.01;
}

@fragment fn plain() -> @location(0) vec4f {
    return vec4f(1);
}

@fragment fn tinted() -> @location(0) vec4f {
    return tint;
}
