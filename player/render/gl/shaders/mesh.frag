in vec4 v_offset;
in vec4 v_normal;
in vec3 v_uv;
in vec4 v_tint;
#if MAGNIFIED
flat in vec3 v_face;
#else
flat in vec3 v_origin;
flat in mat3 v_normal_rows;
in vec3 v_position;
#endif

// The unit normal of the plane in which a point moves from pixel to pixel. It faces the viewer
// whatever the winding, so faces are two-sided and mirrors need no care.
vec3 face_normal(vec3 point) {
    return unit_of_moderate(cross(moderate(dFdx(point)), moderate(dFdy(point)))) * ambient.w;
}

// As orient_normal.
vec3 orient(vec3 given, vec3 face) {
    float cosine = dot(given, face);
    float trust = clamp((abs(cosine) - SIDEWAYS_COSINE) / SIDEWAYS_BLEND, 0.0, 1.0);
    return unit_of_moderate(mix(face, cosine < 0.0 ? -given : given, trust));
}

vec3 shading_normal(vec3 face) {
#if NORMALS
    vec3 given = unit(v_normal.xyz);
#if ZERO_NORMALS
    // The face's own normal fills in, as long as the matrix would have made a given one.
#if MAGNIFIED
    float stretch = 1.0;
#else
    float stretch = abs(dot(face_normal(v_position) * v_normal_rows, face));
#endif
    float given_length = max(dot(given, v_normal.xyz), TINY);
    return unit(orient(given, face) * given_length + face * (v_normal.w * stretch));
#else
    return orient(given, face);
#endif
#else
    return face;
#endif
}

void main() {
#if PROJECTIVE || MAGNIFIED
    vec3 offset = v_offset.xyz / v_offset.w;
#else
    vec3 offset = v_offset.xyz;
#endif
#if MAGNIFIED
    vec3 point = offset;
    vec3 face = v_face;
    vec2 uv = v_uv.xy / v_uv.z;
    vec4 tint = v_tint / v_uv.z;
#else
    vec3 point = v_origin + offset;
    vec3 face = face_normal(offset);
    vec2 uv = v_uv.xy;
    vec4 tint = v_tint;
#endif
    // A pixel that is partly covered is shaded at its centre, which may lie outside the face.
    tint = clamp(tint, 0.0, 1.0);
    tint = vec4(VERTEX_COLORS == 1 ? tint.rgb : vec3(1.0), VERTEX_ALPHAS == 1 ? tint.a : 1.0);
    vec4 color = albedo(vec4(v_color.rgb, 1.0) * tint, uv, dFdx(uv), dFdy(uv));
    emit(shade(color.rgb, point, shading_normal(face)), color.a * alpha());
#if CUTOUT || CORE
    if (color.a == 0.0) {
        discard;
    }
#endif
    keep_depth();
}
