// What effects need besides the game's own fragment stage.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    // The place on the target, from 0 at its top left to 1.
    @location(2) on_target: vec2f,
}

// A parallelogram, from three of its corners in clip space.
@vertex fn place(
    @builtin(vertex_index) index: u32,
    @location(0) top: vec4f,
    @location(1) bottom_left: vec2f,
    @location(2) tint: vec4f,
) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u));
    let across = select(top.xy, top.zw, uv.x > 0);
    let at = across + (bottom_left - top.xy) * uv.y;
    return Corner(vec4f(at, 0, 1), uv, tint, at * vec2f(0.5, -0.5) + 0.5);
}

@group(0) @binding(0) var picker: sampler;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var shape: texture_2d<f32>;
// The left, top, right and bottom of what is copied. A top below the bottom flips it.
@group(0) @binding(3) var<uniform> part: vec4f;

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn texel(uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(picture));
    return textureLoad(picture, vec2i(clamp(uv * size, vec2f(0), size - 1)), 0);
}

// Added light has colour and no alpha, which straight alpha can't hold, so it gets the least that can.
fn covering(color: vec4f) -> vec4f {
    return vec4f(color.rgb, max(color.a, min(max(color.r, max(color.g, color.b)), 1)));
}

@fragment fn flip(in: Corner) -> @location(0) vec4f {
    return texel(vec2f(in.uv.x, 1 - in.uv.y));
}

@fragment fn straighten(in: Corner) -> @location(0) vec4f {
    let uv = mix(part.xy, part.zw, in.uv);
    let own = covering(texel(uv));
    if own.a > 0 {
        return vec4f(own.rgb / own.a, own.a);
    }
    // A clear texel takes its neighbours' colour, or filtering would darken the edges. Four samples at its
    // corners reach all eight.
    let margin = 0.5 / vec2f(textureDimensions(picture));
    let low = max(uv - margin, min(part.xy, part.zw) + margin);
    let high = min(uv + margin, max(part.xy, part.zw) - margin);
    let around = covering((textureSampleLevel(picture, picker, low, 0)
        + textureSampleLevel(picture, picker, high, 0)
        + textureSampleLevel(picture, picker, vec2f(low.x, high.y), 0)
        + textureSampleLevel(picture, picker, vec2f(high.x, low.y), 0)) / 4);
    return vec4f(around.rgb / max(around.a, 1e-6), 0);
}

// A premultiplied layer that is as large as the target.
@fragment fn layer(in: Corner) -> @location(0) vec4f {
    return texel(in.on_target) * premultiply(in.color);
}

// A Shadertoy's colours, with the alpha of the flipped picture that it was given.
@fragment fn masked(in: Corner) -> @location(0) vec4f {
    let color = textureSampleLevel(picture, picker, in.uv, 0).rgb;
    let alpha = textureSampleLevel(shape, picker, vec2f(in.uv.x, 1 - in.uv.y), 0).a;
    return premultiply(vec4f(color, alpha) * in.color);
}
