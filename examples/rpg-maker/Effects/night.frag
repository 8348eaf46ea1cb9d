// Night falls on all that is in the viewport, except near a light. Change a number, and save.

const vec3 MOONLIGHT = vec3(0.30, 0.36, 0.62);
const vec3 FLAME = vec3(0.95, 0.70, 0.30);
const vec3 CRYSTAL = vec3(0.45, 0.62, 0.80);
const float LANTERN_REACH = 150.0;

// Molt fills these in. A texture that the script leaves out is the picture.
uniform sampler2D picture;
uniform vec2 resolution;
uniform float time;

// Scripts/main.rb sets these.
uniform float daylight;
uniform vec2 lantern;
uniform vec2 crystals[8];
uniform int crystal_count;

in vec2 uv;
out vec4 result;

float glow(vec2 source, float reach) {
    float nearness = max(1.0 - distance(uv * resolution, source) / reach, 0.0);
    return nearness * nearness * (3.0 - 2.0 * nearness);
}

void main() {
    float flicker = 3.0 * sin(time * 9.0) + 2.0 * sin(time * 23.0);
    vec3 light = MOONLIGHT + FLAME * glow(lantern, LANTERN_REACH + flicker);
    for (int i = 0; i < crystal_count; i++) light += CRYSTAL * glow(crystals[i], 76.0);

    vec4 color = texture(picture, uv);
    result = vec4(color.rgb * mix(min(light, 1.15), vec3(1.0), daylight), color.a);
}
