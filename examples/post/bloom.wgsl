// The three steps of bloom.lua. With no vertex stage, each covers its target.

@group(0) @binding(0) var linear: sampler;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var halo: texture_2d<f32>;
@group(0) @binding(3) var<uniform> threshold: f32;
@group(0) @binding(4) var<uniform> strength: f32;

// Each of the four samples is itself a mix of four texels.
fn blur(uv: vec2f, reach: f32) -> vec3f {
    let away = reach / vec2f(textureDimensions(source));
    return (textureSample(source, linear, uv + away).rgb
        + textureSample(source, linear, uv - away).rgb
        + textureSample(source, linear, uv + away * vec2f(1, -1)).rgb
        + textureSample(source, linear, uv - away * vec2f(1, -1)).rgb) / 4;
}

@fragment fn shrink(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = blur(uv, 1);
    let brightest = max(color.r, max(color.g, color.b));
    return vec4f(color * max(brightest - threshold, 0) / max(brightest, 0.001), 1);
}

@fragment fn grow(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(blur(uv, 0.6), 1);
}

@fragment fn combine(@location(0) uv: vec2f) -> @location(0) vec4f {
    let light = textureSample(source, linear, uv).rgb + textureSample(halo, linear, uv).rgb * strength;
    // However bright it is, this stays below white.
    return vec4f(1 - exp(-1.3 * light), 1);
}
