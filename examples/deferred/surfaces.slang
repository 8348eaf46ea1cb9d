// Fills the G-buffer. It knows nothing of lights.

import camera;

ConstantBuffer<Camera> camera;

struct Surface {
    float4 position : SV_Position;
    float3 place;
    float3 normal;
    float3 paint;
};

// The first two come from the mesh, and the others from the instance.
[shader("vertex")]
Surface corner(float3 position, float3 normal, float3 centre, float3 size, float3 paint) {
    float3 place = centre + position * size;
    return { camera.project(place), place, normal, paint };
}

// One for each of the pass's targets, in their order.
struct GBuffer {
    float4 albedo : SV_Target0;
    float4 normal : SV_Target1;
    float4 place : SV_Target2;
};

[shader("fragment")]
GBuffer fill(Surface surface) {
    // The floor has tiles, whose edges slope down to dark joints.
    float2 in_tile = frac(surface.place.xz) - 0.5;
    float2 edge = smoothstep(0.43, 0.5, abs(in_tile)) * step(surface.place.y, 0.001);
    float2 slope = edge * (1 - edge) * sign(in_tile) * 1.2;

    float3 albedo = surface.paint * (1 - 0.7 * max(edge.x, edge.y));
    float3 normal = normalize(surface.normal + float3(slope.x, 0, slope.y));
    return { float4(albedo, 1), float4(normal, 1), float4(surface.place, 1) };
}
