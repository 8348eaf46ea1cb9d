// Draws the meshes of mesh.h. A game's effect may stand in for the fragment stage.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex fn corner(@location(0) position: vec4f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    return Corner(position, uv, color);
}

@fragment fn textured(in: Corner) -> @location(0) vec4f {
    return textureSample(picture, picture_sampler, in.uv) * in.color;
}
