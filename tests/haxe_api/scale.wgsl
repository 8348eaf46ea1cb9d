override scaleBy: f32 = 1;
@group(0) @binding(0) var<storage, read_write> someValues: array<f32>;

@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
    someValues[id.x] *= scaleBy;
}
