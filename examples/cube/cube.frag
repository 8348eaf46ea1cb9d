uniform sampler2D tile;
uniform vec3 eye;

in vec3 place;
in vec2 uv;
out vec4 color;

const vec3 TO_SUN = normalize(vec3(-0.6, 0.7, 0.55));
const vec3 SUN = vec3(1.15, 1.0, 0.8);
const vec3 SKY = vec3(0.10, 0.15, 0.28);

void main() {
    // The normal comes from how the surface runs across the screen, so it suits any corner that you move.
    vec3 to_eye = normalize(eye - place);
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    normal = faceforward(normal, -to_eye, normal);

    vec3 light = SKY + SUN * max(dot(normal, TO_SUN), 0.0);
    float glaze = pow(max(dot(normal, normalize(TO_SUN + to_eye)), 0.0), 80.0);

    // The texture was loaded with `srgb`, so this is linear light, and goes back to sRGB at the end.
    vec3 lit = texture(tile, uv).rgb * light + SUN * glaze * 0.25;
    color = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
}
