// Draws the quads of draw_list.h. Textures and results are premultiplied.
// A batch uses the cheapest entry points that cover its quads, which matters on a software rasteriser.

const SPRITE = 0u;
const REGION = 1u;
const BOX = 2u;
const TRIANGLE = 3u;
const HEXAGON = 4u;
const SOLID = 5u;
const FADE = 6u;

@group(0) @binding(0) var sheet: texture_2d<f32>;
@group(0) @binding(1) var sheet_sampler: sampler;

struct Quad {
    @location(0) top: vec4f,
    @location(1) bottom_left: vec2f,
    @location(2) data: vec4f,
    @location(3) color: vec4f,
    @location(4) kind: u32,
}

struct Stamp {
    @location(5) at: vec2f,
    @location(6) color: vec4f,
}

fn stamped(model: Quad, stamp: Stamp) -> Quad {
    let data = model.data + select(vec4f(0), vec4f(stamp.at, 0, 0), model.kind >= SOLID);
    return Quad(model.top + stamp.at.xyxy, model.bottom_left + stamp.at, data, stamp.color, model.kind);
}

struct PosedStamp {
    @location(5) at: vec2f,
    @location(6) color: vec4f,
    @location(7) across: u32,
    @location(8) down: u32,
}

const POSED_STEPS = 16384.0;

// In clip space.
fn posed_way(model: Quad, packed: u32) -> vec2f {
    let steps = vec2f(f32(bitcast<i32>(packed << 16u) >> 16u), f32(bitcast<i32>(packed) >> 16u));
    return ((model.top.zw - model.top.xy) * steps.x + (model.bottom_left - model.top.xy) * steps.y) * (0.5 / POSED_STEPS);
}

fn about(centre: vec2f, across: vec2f, down: vec2f, data: vec4f, color: vec4f, kind: u32) -> Quad {
    return Quad(vec4f(centre - across - down, centre + across - down), centre - across + down, data, color, kind);
}

fn posed_image(model: Quad, stamp: PosedStamp) -> Quad {
    return about(stamp.at, posed_way(model, stamp.across), posed_way(model, stamp.down), model.data, stamp.color, model.kind);
}

// The model's data is the pixels in a unit of clip space. For its kinds, see posed_crowd.h.
fn posed_shape(model: Quad, stamp: PosedStamp) -> Quad {
    let across = posed_way(model, stamp.across);
    let down = posed_way(model, stamp.down);
    if model.kind == SOLID && across.y == 0 && down.x == 0 {
        return about(stamp.at, across, down, vec4f(stamp.at + across + down, 0, 0), stamp.color, SOLID);
    }
    let sides = vec2f(length(across * model.data.xy), length(down * model.data.xy));
    let narrow = min(sides.x, sides.y);
    let half = select(sides, vec2f(narrow), model.kind == BOX);
    let grown = select(vec2f(0), 1 + 1 / max(half, vec2f(1e-3)), narrow > 1e-3);
    let data = vec4f(half, select(0, narrow, model.kind == BOX), 2 * narrow);
    return about(stamp.at, across * grown.x, down * grown.y, data, stamp.color, select(model.kind, BOX, model.kind == SOLID));
}

fn unit_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u));
}

fn place(quad: Quad, corner: vec2f, bottom_right: vec2f) -> vec4f {
    let top = select(quad.top.xy, quad.top.zw, corner.x > 0);
    let bottom = select(quad.bottom_left, bottom_right, corner.x > 0);
    return vec4f(select(top, bottom, corner.y > 0), 0, 1);
}

fn opposite_corner(quad: Quad) -> vec2f {
    return quad.bottom_left + (quad.top.zw - quad.top.xy);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

struct Sprite {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
}

fn sprite_vertex(index: u32, quad: Quad) -> Sprite {
    let corner = unit_corner(index);
    let uv = mix(quad.data.xy, quad.data.zw, corner);
    return Sprite(place(quad, corner, opposite_corner(quad)), uv, premultiply(quad.color));
}

@vertex fn sprite_corner(@builtin(vertex_index) index: u32, quad: Quad) -> Sprite {
    return sprite_vertex(index, quad);
}

@vertex fn stamped_sprite_corner(@builtin(vertex_index) index: u32, model: Quad, stamp: Stamp) -> Sprite {
    return sprite_vertex(index, stamped(model, stamp));
}

@vertex fn posed_sprite_corner(@builtin(vertex_index) index: u32, model: Quad, stamp: PosedStamp) -> Sprite {
    return sprite_vertex(index, posed_image(model, stamp));
}

@fragment fn sprites(in: Sprite) -> @location(0) vec4f {
    return textureSample(sheet, sheet_sampler, in.uv) * in.color;
}

// One triangle round a tiny sprite; see specks.h.
const SPECK_MARGIN = 0.05;
const GUARD_BAND = 2.0;

struct Speck {
    @builtin(position) position: vec4f,
    // Texture coordinates, then the offset from the sprite's centre in its own sides.
    @location(0) at: vec4f,
    @location(1) @interpolate(flat) color: vec4f,
}

fn speck_offset(corner: vec2f) -> vec2f {
    return corner * (2 + 3 * SPECK_MARGIN) - SPECK_MARGIN - 0.5;
}

fn speck_vertex(corner: vec2f, position: vec2f, uv: vec2f, color: vec4f) -> Speck {
    return Speck(vec4f(position, 0, 1), vec4f(uv, speck_offset(corner)), premultiply(color));
}

@vertex fn speck_corner(@builtin(vertex_index) index: u32, @location(0) given: vec4f, @location(1) color: vec4f) -> Speck {
    return speck_vertex(unit_corner(index % 3), given.xy, given.zw, color);
}

// Scalars, since a vec2f would pad it.
struct StoredStamp {
    x: f32,
    y: f32,
    color: u32,
}

@group(1) @binding(0) var<storage> stamps: array<StoredStamp>;

@vertex fn stamped_speck_corner(@builtin(vertex_index) index: u32, model: Quad) -> Speck {
    let stamp = stamps[index / 3];
    let corner = unit_corner(index % 3);
    let position = place(model, corner, vec2f(0)).xy + vec2f(stamp.x, stamp.y) / GUARD_BAND;
    return speck_vertex(corner, position, mix(model.data.xy, model.data.zw, corner), unpack4x8unorm(stamp.color));
}

struct StoredPosedStamp {
    stamp: StoredStamp,
    across: u32,
    down: u32,
}

@group(1) @binding(0) var<storage> posed_stamps: array<StoredPosedStamp>;

@vertex fn posed_speck_corner(@builtin(vertex_index) index: u32, model: Quad) -> Speck {
    let posed = posed_stamps[index / 3];
    let corner = unit_corner(index % 3);
    let offset = speck_offset(corner);
    let centre = (model.top.zw + model.bottom_left) / 2 + vec2f(posed.stamp.x, posed.stamp.y);
    let position = centre + 2 * (posed_way(model, posed.across) * offset.x + posed_way(model, posed.down) * offset.y);
    return speck_vertex(corner, position / GUARD_BAND, mix(model.data.xy, model.data.zw, offset + 0.5), unpack4x8unorm(posed.stamp.color));
}

@fragment fn specks(in: Speck) -> @location(0) vec4f {
    let inside = max(abs(in.at.z), abs(in.at.w)) < 0.5;
    return textureSample(sheet, sheet_sampler, in.at.xy) * select(vec4f(0), in.color, inside);
}

struct Any {
    @builtin(position) position: vec4f,
    // Texture coordinates, the offset from a box's centre, or the unit corner.
    @location(0) at: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) data: vec4f,
    @location(3) @interpolate(flat) kind: u32,
}

fn any_vertex(index: u32, quad: Quad) -> Any {
    let corner = unit_corner(index);
    var at = corner;
    if quad.kind <= REGION {
        at = mix(quad.data.xy, quad.data.zw, corner);
    } else if quad.kind < SOLID {
        // The quad is one unit larger than the shape all round, to hold the soft edge.
        at = (corner * 2 - 1) * (quad.data.xy + 1);
    }
    let position = place(quad, corner, select(opposite_corner(quad), quad.data.xy, quad.kind >= SOLID));
    return Any(position, at, premultiply(quad.color), quad.data, quad.kind);
}

@vertex fn any_corner(@builtin(vertex_index) index: u32, quad: Quad) -> Any {
    return any_vertex(index, quad);
}

@vertex fn stamped_any_corner(@builtin(vertex_index) index: u32, model: Quad, stamp: Stamp) -> Any {
    return any_vertex(index, stamped(model, stamp));
}

@vertex fn posed_any_corner(@builtin(vertex_index) index: u32, model: Quad, stamp: PosedStamp) -> Any {
    if model.kind <= REGION {
        return any_vertex(index, posed_image(model, stamp));
    }
    return any_vertex(index, posed_shape(model, stamp));
}

// How much of this pixel lies between a rounded box's edge and the inner edge of its border.
fn box_coverage(at: vec2f, box: vec4f, step_x: vec2f, step_y: vec2f) -> f32 {
    let beyond = abs(at) - box.xy + box.z;
    let outside = max(beyond, vec2f(0));
    let reach = length(outside);
    let edge = reach + min(max(beyond.x, beyond.y), 0) - box.z;
    let side = select(vec2f(0, 1), vec2f(1, 0), beyond.x > beyond.y);
    let normal = select(side, outside / max(reach, 1e-6), reach > 1e-6) * select(vec2f(-1), vec2f(1), at >= vec2f(0));
    let pixel = length(vec2f(dot(normal, step_x), dot(normal, step_y)));
    return saturate(0.5 - edge / pixel) - saturate(0.5 - (edge + box.w) / pixel);
}

// How much of this pixel lies where dot(normal, at) is less than `limit`.
fn side_coverage(at: vec2f, normal: vec2f, limit: f32, step_x: vec2f, step_y: vec2f) -> f32 {
    return saturate(0.5 + (limit - dot(normal, at)) / length(vec2f(dot(normal, step_x), dot(normal, step_y))));
}

// Either shape is a flat side, or two, and a mirrored slope.
fn polygon_coverage(at: vec2f, half: vec2f, triangle: bool, step_x: vec2f, step_y: vec2f) -> f32 {
    let way = select(vec2f(-1), vec2f(1), at >= vec2f(0));
    let flat = side_coverage(at, vec2f(0, way.y), half.y, step_x, step_y);
    let normal = select(way * vec2f(2, 1), vec2f(2 * way.x, -1), triangle) / half;
    return min(flat, side_coverage(at, normal, select(2.0, 1.0, triangle), step_x, step_y));
}

fn coverage(in: Any, step_x: vec2f, step_y: vec2f) -> f32 {
    if in.kind == TRIANGLE || in.kind == HEXAGON {
        return polygon_coverage(in.at, in.data.xy, in.kind == TRIANGLE, step_x, step_y);
    }
    if in.kind == BOX {
        return box_coverage(in.at, in.data, step_x, step_y);
    }
    return select(1, saturate(1 - in.at.y), in.kind == FADE);
}

fn texel(in: Any) -> vec4f {
    let margin = select(vec2f(0), 0.5 / vec2f(textureDimensions(sheet)), in.kind == REGION);
    let uv = min(max(in.at, in.data.xy + margin), in.data.zw - margin);
    return textureSampleLevel(sheet, sheet_sampler, uv, 0);
}

@fragment fn regions(in: Any) -> @location(0) vec4f {
    return in.color * texel(in);
}

@fragment fn shapes(in: Any) -> @location(0) vec4f {
    return in.color * coverage(in, dpdx(in.at), dpdy(in.at));
}

@fragment fn mixed(in: Any) -> @location(0) vec4f {
    let step_x = dpdx(in.at);
    let step_y = dpdy(in.at);
    if in.kind > REGION {
        return in.color * coverage(in, step_x, step_y);
    }
    return in.color * texel(in);
}

// With no blending a pixel can't be partly covered, so a shape takes all of it or leaves it alone.
@fragment fn replacing(in: Any) -> @location(0) vec4f {
    let covered = coverage(in, dpdx(in.at), dpdy(in.at));
    if in.kind <= REGION {
        return in.color * texel(in);
    }
    if covered < 0.5 {
        discard;
    }
    return in.color;
}
