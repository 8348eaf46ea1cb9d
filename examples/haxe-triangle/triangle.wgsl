// Main.hx sets this by its name, so the group and binding can be any numbers.
@group(0) @binding(0) var<uniform> angle: f32;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

// Runs once for each of the three vertices. x and y go from -1 to 1, with y up.
@vertex fn corner(@location(0) place: vec2f, @location(1) color: vec3f) -> Corner {
    let turn = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle));
    return Corner(vec4f(turn * place, 0, 1), color);
}

// Runs once for each pixel between them, with their colours blended.
@fragment fn pixel(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.color, 1);
}
