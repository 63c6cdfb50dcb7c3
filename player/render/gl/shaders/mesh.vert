layout(location = 7) in vec3 position;
layout(location = 8) in vec3 normal;
layout(location = 9) in vec3 vertex_color;
layout(location = 10) in vec3 morph_position;
layout(location = 11) in vec3 morph_normal;
layout(location = 12) in vec2 uv;
layout(location = 13) in float vertex_alpha;

// A point is an origin and an offset. A face's normal comes from how the offset changes between
// pixels, which stays precise however far away the instance is.
flat out vec3 v_origin;
out vec4 v_offset;
out vec4 v_normal; // w is the share of it that is left to the face's own, by normals that are zero
out vec3 v_uv;
out vec4 v_tint;

// Only for that share.
flat out mat3 v_normal_rows;
out vec3 v_position;

vec4 mark_zero(vec3 given) {
    return vec4(given, float(given == vec3(0.0)));
}

void main() {
#if MORPH
    vec3 own_position = mix(position, morph_position, blends.y);
    vec4 own_normal = mix(mark_zero(normal), mark_zero(morph_normal), blends.y);
#else
    vec3 own_position = position;
    vec4 own_normal = mark_zero(normal);
#endif
    vec4 point = vec4(own_position, 1.0) * place;
    bool from_eye = PROJECTIVE == 1 || blends.z != 0.0;
    v_origin = from_eye ? vec3(0.0) : vec3(place[0].w, place[1].w, place[2].w);
    v_offset = from_eye ? point : vec4(own_position * mat3(place), 1.0);
    set_position(point * to_clip);
    v_normal_rows = normal_rows(place, point.xyz / point.w);
    v_normal = vec4(own_normal.xyz * v_normal_rows, own_normal.w);
    v_position = own_position;
    v_uv = vec3(uv.x, 1.0 - uv.y, 1.0);
    v_tint = clamp(vec4(vertex_color, vertex_alpha), 0.0, 1.0);
    pass_material();
}
