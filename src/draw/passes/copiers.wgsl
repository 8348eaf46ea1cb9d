// Full-screen drawing: the vertex stage of a shader that has none, and the engine's own copies.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

// One triangle that covers the target, with uv from 0 at its top left to 1 at its bottom right.
@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2;
    return Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv, vec4f(1));
}

@group(0) @binding(0) var picker: sampler;
@group(0) @binding(1) var flat: texture_2d<f32>;
@group(0) @binding(2) var cube: texture_cube<f32>;
@group(0) @binding(3) var layers: texture_2d_array<f32>;
@group(0) @binding(4) var volume: texture_3d<f32>;
// How far apart in uv the four samples are taken, then the layer, and its middle as a fraction of all.
@group(0) @binding(5) var<uniform> place: vec4f;

fn tap(uv: vec2f, index: u32) -> vec2f {
    return uv + (vec2f(f32(index & 1u), f32(index >> 1u)) - 0.5) * place.xy;
}

fn direction(uv: vec2f) -> vec3f {
    let at = uv * 2 - 1;
    let side = select(1.0, -1.0, (u32(place.z) & 1u) == 1u);
    if place.z < 2 {
        return vec3f(side, -at.y, -at.x * side);
    }
    if place.z < 4 {
        return vec3f(at.x, side, at.y * side);
    }
    return vec3f(at.x * side, -at.y, side);
}

// These average for themselves, since not every format can be filtered.

@fragment fn copy_flat(in: Corner) -> @location(0) vec4f {
    var sum = vec4f(0);
    for (var i = 0u; i < 4; i++) {
        sum += textureSampleLevel(flat, picker, tap(in.uv, i), 0) / 4;
    }
    return sum;
}

@fragment fn copy_cube(in: Corner) -> @location(0) vec4f {
    var sum = vec4f(0);
    for (var i = 0u; i < 4; i++) {
        sum += textureSampleLevel(cube, picker, direction(tap(in.uv, i)), 0) / 4;
    }
    return sum;
}

@fragment fn copy_layers(in: Corner) -> @location(0) vec4f {
    var sum = vec4f(0);
    for (var i = 0u; i < 4; i++) {
        sum += textureSampleLevel(layers, picker, tap(in.uv, i), i32(place.z), 0) / 4;
    }
    return sum;
}

@fragment fn copy_volume(in: Corner) -> @location(0) vec4f {
    return textureSampleLevel(volume, picker, vec3f(in.uv, place.w), 0);
}
