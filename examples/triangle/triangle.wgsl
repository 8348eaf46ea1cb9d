// main.lua sets this by its name, so the group and binding can be any numbers.
@group(0) @binding(0) var<uniform> tint: vec4f;

// Runs once for each of the three vertices. x and y go from -1 to 1, with y up.
@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let corners = array(vec2f(0, 0.65), vec2f(-0.7, -0.55), vec2f(0.7, -0.55));
    return vec4f(corners[index], 0, 1);
}

// Runs once for each pixel between them.
@fragment fn color() -> @location(0) vec4f {
    return tint;
}
