layout(location = 7) in vec3 position;
layout(location = 8) in vec3 normal;
layout(location = 9) in vec3 face_color;
layout(location = 10) in vec3 morph_position;
layout(location = 11) in vec3 morph_normal;
layout(location = 12) in vec2 uv;

// A point is an origin and an offset. A face's normal comes from how the offset changes between
// pixels, which stays precise however far away the instance is.
flat out vec3 v_origin;
out vec4 v_offset;
out vec3 v_normal;
out vec2 v_uv;

void main() {
#if MORPH
    vec3 own_position = mix(position, morph_position, blends.y);
    vec3 own_normal = mix(normal, morph_normal, blends.y);
#else
    vec3 own_position = position;
    vec3 own_normal = normal;
#endif
    vec4 point = vec4(own_position, 1.0) * place;
#if PROJECTIVE
    v_origin = vec3(0.0);
    v_offset = point;
#else
    v_origin = vec3(place[0].w, place[1].w, place[2].w);
    v_offset = vec4(own_position * mat3(place), 1.0);
#endif
    gl_Position = point * to_clip;
    v_normal = own_normal * normal_rows(place, point.xyz / point.w);
    v_uv = vec2(uv.x, 1.0 - uv.y);
    pass_material();
#if FACE_COLORS
    v_color.rgb = clamp(face_color, 0.0, 1.0);
#endif
}
