// A sprite effect: it bends a still picture of a jellyfish, and lights it up.

uniform sampler2D picture;
uniform float time, phase, glow;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
out vec4 result;

void main() {
    float beat = time * 2.4 + phase;
    float tail = smoothstep(0.25, 1.0, uv.y);

    // To move a part of the picture one way, read from the other.
    vec2 from = uv;
    from.x = 0.5 + (from.x - 0.5) * (1.0 + 0.12 * sin(beat - uv.y * 7.0));
    from.x += 0.09 * tail * sin(uv.y * 12.0 - beat);

    // Alpha is straight, so the colour can change and the shape stays.
    vec4 color = texture(picture, from) * tint;
    float pulse = 0.8 + 0.3 * sin(uv.y * 9.0 - beat);
    result = vec4(color.rgb * glow * pulse, color.a);
}
