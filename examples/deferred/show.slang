// Adds a little light from the sky, and brings the sum into the screen's range.

Texture2D light;
Texture2D albedo;
Texture2D normals;

static const float3 SKY = float3(0.008, 0.012, 0.03);
static const float EXPOSURE = 0.8;

[shader("fragment")]
float4 show(float4 position : SV_Position) : SV_Target {
    int3 pixel = int3(int2(position.xy), 0);
    float3 ambient = SKY * albedo.Load(pixel).rgb * (0.6 + 0.4 * normals.Load(pixel).y);
    float3 mapped = 1 - exp(-EXPOSURE * (light.Load(pixel).rgb + ambient));
    return float4(pow(mapped, 1 / 2.2), 1);
}
