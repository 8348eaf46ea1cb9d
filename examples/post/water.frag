// A screen effect in Shadertoy's form: iChannel0 is all that has been drawn, and y runs up.
// `molt view water.frag` shows it alone, over noise.

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;

    vec2 ripple = 0.0015 * sin(uv.yx * 24.0 + iTime * vec2(1.7, 1.3));
    vec3 color = texture(iChannel0, uv + ripple).rgb;

    // Shafts of sunlight fan out from a point above the top edge.
    float slant = (uv.x - 0.7) / (1.7 - uv.y);
    float shafts = (0.6 + 0.4 * sin(slant * 47.0 + iTime * 0.5)) * (0.6 + 0.4 * sin(slant * 29.0 - iTime * 0.3));
    color += vec3(0.16, 0.36, 0.42) * shafts * uv.y * uv.y / (1.0 + 9.0 * slant * slant);

    vec2 from_centre = uv - 0.5;
    fragColor = vec4(color * (1.0 - 0.9 * dot(from_centre, from_centre)), 1.0);
}
