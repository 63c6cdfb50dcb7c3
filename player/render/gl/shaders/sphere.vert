// A rectangle round a sphere. solid/sphere.h explains the inputs.

layout(location = 7) in vec4 rectangle;
layout(location = 8) in vec4 across;
layout(location = 9) in vec4 up;
layout(location = 10) in vec4 ahead;
layout(location = 11) in vec4 anchor;

flat out mat4 v_place;
flat out vec4 v_anchor;
#ifdef GL_ES // see sphere.frag
mat4 v_to_clip;
#else
flat out mat4 v_to_clip;
#endif
flat out mat3 v_normal_rows; // they keep a normal on its side

// A pixel's ray, in the sphere's own frame, as Pluecker coordinates. They are linear in the pixel's
// position under any matrix, even a singular or a projective one, so they interpolate exactly.
out vec3 v_direction;
out vec3 v_moment;

void main() {
    bvec2 corner = bvec2(gl_VertexID & 1, gl_VertexID & 2);
    vec4 a = corner.x ? across - ahead : across + ahead;
    vec4 b = corner.y ? up - ahead : up + ahead;
    v_direction = cross(a.xyz, b.xyz) * blends.y;
    v_moment = (b.xyz * a.w - a.xyz * b.w) * blends.y;
    v_place = place;
    v_anchor = anchor;
    v_to_clip = place * to_clip;
    mat3 rows = normal_rows(mat3(place));
    v_normal_rows = rows * sign(dot(rows[0], place[0].xyz));
    set_position(vec4(mix(rectangle.xy, rectangle.zw, corner), 0.5, 1.0));
    pass_material();
}
