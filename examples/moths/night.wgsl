// The sky, and the moon behind the moths.

const SKY = vec3f(0.035, 0.03, 0.1);
const HALO = vec3f(0.62, 0.2, 0.52);
const MOON = vec3f(1, 0.62, 0.5);
const RADIUS = 0.62;

var<uniform> view: vec2f;

@fragment fn night(@location(0) uv: vec2f) -> @location(0) vec4f {
    let at = (2 * uv - 1) * view;
    let beyond = length(at) - RADIUS;
    let sky = SKY + HALO * 0.75 / (1 + 5 * beyond + 9 * beyond * beyond);
    let moon = mix(MOON, HALO * 1.35, saturate(0.5 + 0.8 * at.y));
    return vec4f(mix(moon, sky, saturate(beyond / fwidth(beyond))), 1);
}
