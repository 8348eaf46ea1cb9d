// Draws the pieces of batcher.h. Textures and results are premultiplied.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(0) @binding(2) var mask: texture_2d<f32>;
@group(0) @binding(3) var mask_sampler: sampler;

struct Piece {
    @location(0) origin: vec2f,
    @location(1) axes: vec4f,
    @location(2) part: vec4f,
    @location(3) tint: vec4f,
}

struct Plain {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
}

fn place(index: u32, piece: Piece) -> Plain {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let at = piece.origin + piece.axes.xy * corner.x + piece.axes.zw * corner.y;
    return Plain(vec4f(at, 0, 1), mix(piece.part.xy, piece.part.zw, corner), piece.tint);
}

@vertex fn plain_corner(@builtin(vertex_index) index: u32, piece: Piece) -> Plain {
    return place(index, piece);
}

@fragment fn plain(in: Plain) -> @location(0) vec4f {
    return textureSample(picture, picture_sampler, in.uv) * in.tint.a;
}

@fragment fn solid(in: Plain) -> @location(0) vec4f {
    return in.tint;
}

// From the same pixel of a picture of the target's size.
@fragment fn aligned(in: Plain) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(in.position.xy), 0);
}

// The old picture of a transition. The tint holds the progress, and the width of the soft edge.
@fragment fn veil(in: Plain) -> @location(0) vec4f {
    let turn = textureSample(mask, mask_sampler, in.uv).r;
    return textureSample(picture, picture_sampler, in.uv) * saturate((turn - in.tint.x) / in.tint.y);
}

// Each pixel is the mean of the texels under it. The tint holds the picture's size, then texels a pixel.
@fragment fn enlarged(in: Plain) -> @location(0) vec4f {
    let at = in.uv * in.tint.xy;
    let seam = round(at);
    let sharp = seam + clamp((at - seam) / in.tint.zw, vec2f(-0.5), vec2f(0.5));
    return textureSampleLevel(picture, picture_sampler, sharp / in.tint.xy, 0);
}

@fragment fn reduced(in: Plain) -> @location(0) vec4f {
    let taps = min(ceil(in.tint.zw), vec2f(8));
    var sum = vec4f(0);
    for (var y = 0.5; y < taps.y; y += 1) {
        for (var x = 0.5; x < taps.x; x += 1) {
            let offset = (vec2f(x, y) / taps - 0.5) * in.tint.zw / in.tint.xy;
            sum += textureSampleLevel(picture, picture_sampler, in.uv + offset, 0);
        }
    }
    return sum / (taps.x * taps.y);
}

struct Toned {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) opacity: f32,
    @location(2) @interpolate(flat) bounds: vec4f,
    @location(3) @interpolate(flat) tone: vec4f,
    @location(4) @interpolate(flat) color: vec4f,
}

// The tint starts with the size of half a texel, which keeps the filter inside the part.
@vertex fn toned_corner(
    @builtin(vertex_index) index: u32,
    piece: Piece,
    @location(4) tone: vec4f,
    @location(5) color: vec4f,
) -> Toned {
    let placed = place(index, piece);
    let bounds = vec4f(piece.part.xy + piece.tint.xy, piece.part.zw - piece.tint.xy);
    return Toned(placed.position, placed.uv, piece.tint.a, bounds, tone, color);
}

@fragment fn toned(in: Toned) -> @location(0) vec4f {
    let texel = textureSampleLevel(picture, picture_sampler, min(max(in.uv, in.bounds.xy), in.bounds.zw), 0);
    let greyed = mix(texel.rgb, vec3f(dot(texel.rgb, vec3f(0.299, 0.587, 0.114))), in.tone.a);
    let shifted = clamp(greyed + in.tone.rgb * texel.a, vec3f(0), vec3f(texel.a));
    return vec4f(mix(shifted, in.color.rgb * texel.a, in.color.a), texel.a) * in.opacity;
}
