// Each row of "vertices" in mesh.json has five numbers: three for the first input, and two for the second.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texture_at;

uniform mat4 model;
uniform mat4 camera;

out vec3 place;
out vec2 uv;

void main() {
    place = (model * vec4(position, 1.0)).xyz;
    uv = texture_at;
    gl_Position = camera * vec4(place, 1.0);
}
