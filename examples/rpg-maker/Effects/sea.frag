// Water, with no picture behind it. Change a number, and save.

const vec3 DEEP = vec3(0.13, 0.42, 0.70);
const vec3 SHALLOW = vec3(0.17, 0.50, 0.76);
const vec3 CREST = vec3(0.62, 0.88, 0.96);

uniform vec2 resolution;
uniform float time;
uniform vec2 scroll;

in vec2 uv;
out vec4 result;

void main() {
    // Whole dots of the art, which are 2x2 pixels.
    vec2 at = floor((uv * resolution + scroll) / 2.0);
    float swell = sin(at.y * 0.45 + 1.4 * sin(at.x * 0.13 + time) + sin(at.x * 0.05 - time * 0.6));
    float gust = sin(at.x * 0.11 + at.y * 0.23 - time * 0.8) * sin(at.x * 0.07 - at.y * 0.17);
    vec3 water = swell + gust > 0.5 ? SHALLOW : DEEP;
    result = vec4(swell > 0.95 && gust > 0.4 ? CREST : water, 1.0);
}
