// Both passes import this, and both reload when it is saved.

struct Camera {
    float4x4 view;
    float4x4 lens;
    float3 eye;

    float4 project(float3 place) {
        return mul(lens, mul(view, float4(place, 1)));
    }
};
