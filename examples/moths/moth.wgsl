// Draws every moth. Edit it, and the picture follows.

const BANDS = 3.0; // try 12
const SHADE = vec3f(0.13, 0.1, 0.42);

// main.lua sets these by name.
var<uniform> view: vec2f;
var<uniform> wing: vec3f;
var<uniform> rim: vec3f;

struct Cell {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    // How near each corner of the triangle is; x is the root.
    @location(1) corner: vec3f,
    @location(2) beat: f32,
    @location(3) size: f32,
}

// `place` is x, y, size and heading.
@vertex fn flap(
    @location(0) point: vec2f,
    @location(1) corner: vec3f,
    @location(2) place: vec4f,
    @location(3) beat: f32,
) -> Cell {
    let lift = 0.5 - 0.5 * cos(6.283 * beat - 0.5 * point.y);
    let bent = vec2f(point.x * cos(0.95 * lift), point.y + 0.1 * lift * abs(point.x));
    let turn = mat2x2f(cos(place.w), sin(place.w), -sin(place.w), cos(place.w));
    let at = place.xy + turn * bent * place.z;
    return Cell(vec4f(at / view, 0, 1), point, corner, beat, place.z);
}

@fragment fn paint(cell: Cell) -> @location(0) vec4f {
    let out = 1 - cell.corner.x;
    let across = (cell.corner.y - cell.corner.z) / max(out, 0.001);
    let scallop = out + 0.07 * across * across;

    var color = mix(SHADE, wing, smoothstep(0.05, 0.75, scallop));
    color *= 0.9 + 0.1 * across + 0.08 * sin(6.283 * (BANDS * scallop - cell.beat));
    color = mix(color, SHADE * 0.6, smoothstep(0.8, 0.81, scallop));
    color = mix(color, rim, smoothstep(0.9, 0.91, scallop));

    let vein = min(cell.corner.y, cell.corner.z);
    color = mix(SHADE * 0.6, color, smoothstep(0.0, 0.012 + fwidth(vein), vein));

    // An eye on each wing.
    let mirrored = vec2f(abs(cell.point.x), cell.point.y);
    let eye = min(distance(mirrored, vec2f(0.6, 0.24)), 1.3 * distance(mirrored, vec2f(0.38, -0.3)));
    color = mix(SHADE * 0.6, color, smoothstep(0.1, 0.106, eye));
    color = mix(rim, color, smoothstep(0.07, 0.076, eye));
    color = mix(SHADE * 0.3, color, smoothstep(0.03, 0.036, eye));

    // Far moths are too small for a pattern.
    let far = mix(wing, rim, smoothstep(0.6, 1.0, scallop)) * (0.25 + 8 * cell.size);
    color = mix(far, color, smoothstep(0.05, 0.2, cell.size));

    let inside = saturate(min((1 - scallop) / fwidth(scallop), 0.5 + vein / fwidth(vein)));
    return vec4f(color, inside);
}
