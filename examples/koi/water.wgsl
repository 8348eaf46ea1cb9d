// The pond's water, over a picture of what swims in it: depth, sunlight on the bed, and ripples that bend both.
struct Water {
    shallow: vec3f,
    time: f32,
    deep: vec3f,
    ripples: array<vec4f, 4>, // x and y in game units, age in seconds, strength
}

var<uniform> water: Water;
var picture: texture_2d<f32>;
var smoothly: sampler;

const SIZE = vec2f(960.0, 540.0);

// Bright threads where three warped waves cancel.
fn sunlight(at: vec2f) -> f32 {
    var p = at / 21.0;
    p += 0.9 * sin(p.yx * 0.63 + water.time * vec2f(0.7, 0.5));
    p += 0.35 * sin(p.yx * 1.7 - water.time * vec2f(0.9, 1.1));
    let waves = sin(p.x) + sin(0.87 * p.y - 0.5 * p.x) + sin(-0.87 * p.y - 0.5 * p.x + 0.4 * water.time);
    return 1.0 / (1.0 + 14.0 * waves * waves);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let at = uv * SIZE;
    var bend = vec2f(0.0);
    var crest = 0.0;
    for (var i = 0; i < 4; i++) {
        let ripple = water.ripples[i];
        let away = at - ripple.xy;
        let far = length(away) + 0.01;
        let behind = (far - 190.0 * ripple.z) / 42.0;
        let wave = sin(9.0 * behind) * max(0.0, 1.0 - behind * behind) * ripple.w;
        bend += away / far * wave * 6.0;
        crest += wave;
    }

    let middle = 1.0 - smoothstep(0.05, 0.75, length(uv - vec2f(0.45, 0.42)));
    let bed = mix(water.deep, water.shallow, middle) * (1.0 + sunlight(at + 3.0 * bend) * (0.12 + 0.26 * middle));
    let swimmer = textureSample(picture, smoothly, uv + bend / SIZE);
    return vec4f(mix(bed, swimmer.rgb, swimmer.a) + 0.07 * crest, 1.0);
}
