struct Look { tintColor: vec4f, shift: vec2f }
@group(0) @binding(0) var<uniform> look: Look;

@vertex fn corner(@location(0) place: vec2f) -> @builtin(position) vec4f {
    return vec4f(place + look.shift, 0, 1);
}

@fragment fn color() -> @location(0) vec4f {
    return look.tintColor;
}
