flat in vec3 v_origin;
in vec4 v_offset;
in vec3 v_normal;
in vec2 v_uv;

void main() {
#if PROJECTIVE
    vec3 offset = v_offset.xyz / v_offset.w;
#else
    vec3 offset = v_offset.xyz;
#endif
    // This faces the viewer whatever the winding, so faces are two-sided and mirrors need no care.
    vec3 normal = cross(dFdx(offset), dFdy(offset)) * ambient.w;
    normal /= largest(normal);
#if NORMALS
    float agreement = dot(v_normal, normal);
    normal = agreement == 0.0 ? normal : v_normal * sign(agreement);
#endif
#if TEXTURE
    vec3 color = texture(image, v_uv).rgb;
#else
    vec3 color = v_color.rgb;
#endif
    fragment = vec4(shade(color, v_origin + offset, unit(normal)), 1.0);
}
