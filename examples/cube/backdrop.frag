// With no vertex stage a shader covers the screen, and uv runs from 0 at the top left to 1.
in vec2 uv;
out vec4 color;

void main() {
    float glow = 1.0 - smoothstep(0.0, 0.75, distance(uv, vec2(0.45, 0.5)));
    float shadow = 1.0 - smoothstep(0.0, 1.0, length((uv - vec2(0.52, 0.83)) / vec2(0.33, 0.07)));
    color = vec4(mix(vec3(0.04, 0.05, 0.11), vec3(0.17, 0.24, 0.38), glow) * (1.0 - 0.7 * shadow), 1.0);
}
