// Draws each particle as a soft dot inside one small triangle.

const RADIUS = 0.007;
const HOT = vec3f(1, 0.42, 0.1);
const WARM = vec3f(0.8, 0.08, 0.35);
const COLD = vec3f(0.08, 0.3, 1);

@group(0) @binding(0) var<uniform> aspect: f32;

struct Spark {
    @builtin(position) position: vec4f,
    // From the dot's centre, in radii.
    @location(0) offset: vec2f,
    @location(1) color: vec3f,
}

@vertex fn corner(@builtin(vertex_index) index: u32, @location(0) position: vec2f, @location(1) life: f32) -> Spark {
    let offset = array(vec2f(0, 2), vec2f(-1.74, -1), vec2f(1.74, -1))[index];
    let at = position + offset * RADIUS;
    let radius = length(position);
    let color = mix(mix(HOT, WARM, smoothstep(0.45, 0.75, radius)), COLD, smoothstep(0.65, 1.1, radius));
    return Spark(vec4f(at.x / aspect, at.y, 0, 1), offset, color * smoothstep(0.0, 0.3, life));
}

@fragment fn glow(spark: Spark) -> @location(0) vec4f {
    return vec4f(spark.color, 0.11 * saturate(1 - dot(spark.offset, spark.offset)));
}
