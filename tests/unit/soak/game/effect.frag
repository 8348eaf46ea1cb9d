uniform sampler2D picture;
uniform float amount;
in vec2 uv;
out vec4 result;

void main() {
    result = mix(texture(picture, uv), vec4(unpackUnorm4x8(100000u).bgr, 1.0), amount);
}
