// A vertex that solid/magnified.c has placed and clipped. Its position is already divided by w, so
// what varies across the face is too, and mesh.frag divides that out again.

layout(location = 7) in vec4 position;
layout(location = 8) in vec4 point;  // homogeneous
layout(location = 9) in vec3 face;   // the face's unit normal, on the viewer's side
layout(location = 10) in vec4 normal; // as v_normal in mesh.vert, where the face's own has length 1
layout(location = 11) in vec4 tint;  // the vertex's colour and alpha, times uv.z
layout(location = 12) in vec3 uv;    // homogeneous

flat out vec3 v_face;
out vec4 v_offset;
out vec4 v_normal;
out vec3 v_uv;
out vec4 v_tint;

void main() {
    set_position(position);
    v_face = face;
    v_offset = point;
    v_normal = normal;
    v_uv = uv;
    v_tint = tint;
    pass_material();
}
