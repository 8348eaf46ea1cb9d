// Adds one light to the pixels within its reach, from what the G-buffer says is there.

import camera;

ConstantBuffer<Camera> camera;
uniform float reach;
Texture2D albedo;
Texture2D normals;
Texture2D places;

static const float POWER = 2.2;
static const float GLOSS = 48;

struct Light {
    float4 position : SV_Position;
    nointerpolation float3 centre;
    nointerpolation float3 color;
};

// A square that faces the camera, and covers all that the light can reach.
[shader("vertex")]
Light corner(uint index : SV_VertexID, float3 centre, float3 color) {
    float4 seen = mul(camera.view, float4(centre, 1));
    seen.xy += (float2(index & 1, index >> 1) * 2 - 1) * reach;
    return { mul(camera.lens, seen), centre, color };
}

[shader("fragment")]
float4 shade(Light light) : SV_Target {
    int3 pixel = int3(int2(light.position.xy), 0);
    float3 place = places.Load(pixel).xyz;
    float3 normal = normals.Load(pixel).xyz;

    float away = distance(light.centre, place);
    float3 to_light = (light.centre - place) / away;
    float3 to_eye = normalize(camera.eye - place);
    float fade = saturate(1 - away * away / (reach * reach));
    float received = saturate(dot(normal, to_light)) * fade * fade / (0.3 + away * away);
    float shine = pow(saturate(dot(normal, normalize(to_light + to_eye))), GLOSS);
    float3 lit = (albedo.Load(pixel).rgb + 2 * shine) * received;

    // The lamp itself glows round the line of sight, unless the surface is in front of it.
    float3 aside = cross(light.centre - camera.eye, to_eye);
    float glow = 0.004 / (0.001 + dot(aside, aside));
    glow *= saturate(dot(light.centre - place, to_eye) * 4) * saturate(1 - dot(aside, aside));
    return float4(POWER * (light.color * lit + (light.color + 0.1) * glow), 1);
}
