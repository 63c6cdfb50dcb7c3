// Casts the pixel's ray at the unit sphere. Points are measured from the anchor.

flat in mat4 v_place;
flat in vec4 v_anchor;
in vec3 v_direction;
in vec3 v_moment;

const float PI = 3.14159265;

vec4 to_world(vec3 own) {
    vec4 point = vec4(own, 1.0) * v_place;
#if PROJECTIVE
    return point / point.w;
#else
    return vec4(point.xyz, 1.0);
#endif
}

// Longitude 0 faces +z, and north is +y.
vec3 color_at(vec3 radial) {
    vec2 uv = vec2(0.5 + atan(radial.x, radial.z == 0.0 ? 1e-20 : radial.z) / (2.0 * PI),
                   atan(length(radial.xz), radial.y) / PI);
    vec2 along_x = dFdx(uv);
    vec2 along_y = dFdy(uv);
    // Longitude jumps by a whole turn at the seam, which would choose the coarsest mipmap there.
    along_x.x -= round(along_x.x);
    along_y.x -= round(along_y.x);
    // Near a pole it races too, and would blur the latitudes with it.
    vec2 slowing = vec2(min(2.0 * length(radial.xz), 1.0), 1.0);
    return textureGrad(image, uv, along_x * slowing, along_y * slowing).rgb;
}

void main() {
    float scale = inversesqrt(dot(v_direction, v_direction));
    vec3 direction = v_direction * scale;
    vec3 start = cross(direction, v_moment) * scale;

    // The roots of s^2 + 2bs + c, found without subtracting nearly equal numbers.
    float b = dot(v_anchor.xyz, direction);
    float c = dot(start, start + 2.0 * v_anchor.xyz) + v_anchor.w;
    float discriminant = b * b - c;
    float half_chord = sqrt(max(discriminant, 0.0));
    float long_root = b > 0.0 ? -b - half_chord : half_chord - b;
    float short_root = discriminant > 0.0 ? c / long_root : long_root;

    vec3 entry = start + direction * min(long_root, short_root);
    vec3 exit = start + direction * max(long_root, short_root);
    vec4 entry_clip = to_world(entry) * to_clip;
    bool inside = entry_clip.z < -entry_clip.w;
    vec3 own = inside ? exit : entry;
    vec4 point = to_world(own);
    vec4 clip = point * to_clip;
    vec3 radial = own + v_anchor.xyz;

#if TEXTURE
    vec3 color = color_at(radial);
#else
    vec3 color = v_color.rgb;
#endif
#if SOFT_EDGE
    float slope = length(vec2(dFdx(discriminant), dFdy(discriminant)));
    float coverage = min(0.5 + discriminant / max(slope, 1e-30), 1.0);
#else
    float coverage = float(discriminant >= 0.0);
#endif
    if (!(coverage > 0.0 && abs(clip.z) <= clip.w)) {
        discard;
    }
    vec3 normal = unit(turn_normal(v_place, point.xyz, radial));
    float facing = dot(normal, viewer.xyz - point.xyz * viewer.w);
#if SOFT_EDGE
    // Just past the rim the surface is edge on, and `facing` is only noise.
    facing = discriminant < 0.5 * slope ? dot(normal, radial * mat3(v_place)) : facing;
#endif
    fragment = vec4(shade(color, point.xyz, facing < 0.0 ? -normal : normal), coverage);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
