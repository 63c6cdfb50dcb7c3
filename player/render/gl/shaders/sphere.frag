// Casts the pixel's ray at the unit sphere. Points are measured from the anchor.

flat in mat4 v_place;
flat in vec4 v_anchor;
#ifdef GL_ES // which promises only 15 vectors from the vertex shader
#define v_to_clip (v_place * to_clip)
#else
flat in mat4 v_to_clip;
#endif
flat in mat3 v_normal_rows;
in vec3 v_direction;
in vec3 v_moment;

const float PI = 3.14159265;

// Longitude 0 faces +z, and north is +y.
vec4 color_at(vec3 radial) {
    vec2 uv = vec2(0.5 + atan(radial.x, radial.z == 0.0 ? TINY : radial.z) / (2.0 * PI),
                   atan(length(radial.xz), radial.y) / PI);
    vec2 along_x = dFdx(uv);
    vec2 along_y = dFdy(uv);
    // Longitude jumps by a whole turn at the seam, which would choose the coarsest mipmap there.
    along_x.x -= round(along_x.x);
    along_y.x -= round(along_y.x);
    // Near a pole it races too, and would blur the latitudes with it.
    vec2 slowing = vec2(min(2.0 * length(radial.xz), 1.0), 1.0);
    return albedo(vec4(v_color.rgb, 1.0), uv, along_x * slowing, along_y * slowing);
}

// In perspective, which is when viewer.w is 1, depth is reversed.
bool is_before_near_plane(vec4 clip) {
    return viewer.w == 0.0 ? clip.z < 0.0 : clip.z > clip.w;
}

// Where the ray first meets the sphere beyond the near plane. If it misses, the discriminant is
// negative, and this is where it comes closest. `inward` is the ray's unit direction, or the
// opposite if it is leaving the sphere there. The far side is where it meets the sphere a second
// time, and `exists` only if it does.
vec3 meet(out float discriminant, out vec3 inward, out bool exists) {
    exists = true;
    float scale = inversesqrt(dot(v_direction, v_direction));
    vec3 direction = v_direction * scale;
    vec3 start = cross(direction, v_moment) * scale;
#if CLOSE
    // The roots of s^2 + 2bs + c, found without subtracting nearly equal numbers.
    float b = dot(v_anchor.xyz, direction);
    float c = dot(start, start + 2.0 * v_anchor.xyz) + v_anchor.w;
    discriminant = b * b - c;
    float half_chord = sqrt(max(discriminant, 0.0));
    float long_root = b > 0.0 ? -b - half_chord : half_chord - b;
    float short_root = discriminant > 0.0 ? c / long_root : long_root;
    vec3 entry = start + direction * min(long_root, short_root);
    bool leaving = is_before_near_plane(vec4(entry, 1.0) * v_to_clip);
#if FAR_SIDE
    exists = !leaving;
    leaving = true;
#endif
    inward = leaving ? -direction : direction;
    return leaving ? start + direction * max(long_root, short_root) : entry;
#else
    inward = direction;
    discriminant = 1.0 - dot(start, start);
    return start - direction * sqrt(max(discriminant, 0.0));
#endif
}

// The point, on the same line out from the middle of the sphere's image, that has this discriminant.
vec3 move_within_rim(vec3 radial, vec3 inward, float discriminant) {
    vec3 outward = unit_of_moderate(radial - inward * dot(radial, inward));
    return outward * sqrt(1.0 - discriminant) - inward * sqrt(discriminant);
}

void main() {
    float discriminant;
    vec3 inward;
    bool exists;
    vec4 own = vec4(meet(discriminant, inward, exists), 1.0);
    vec4 clip = own * v_to_clip;
#if CLOSE
    vec3 radial = own.xyz + v_anchor.xyz;
#else
    vec3 radial = own.xyz;
#endif
#if TEXTURE
    vec4 color = color_at(radial);
#else
    vec4 color = vec4(v_color.rgb, 1.0);
#endif
#if SOFT_EDGE
    float slope = length(vec2(dFdx(discriminant), dFdy(discriminant)));
    float coverage = 0.5 + discriminant / max(slope, TINY);
    // That takes the rim for straight. A sphere smaller than the pixel covers no more than its area.
    float area = PI / max(abs(dot(cross(dFdx(radial), dFdy(radial)), inward)), TINY);
    // A pixel on the rim is shaded at the middle of the part that is covered. At its centre the
    // surface may be edge on, however flat the rest of it is.
    if (coverage < 1.0) {
        radial = move_within_rim(radial, inward, clamp(slope * coverage / 2.0, 0.0, 1.0));
    }
    coverage = min(coverage, area);
#else
    float coverage = float(discriminant >= 0.0);
#endif
    coverage = min(coverage, 1.0) * color.a;
    if (!(exists && coverage > 0.0 && clip.z >= 0.0 && clip.z <= clip.w)) {
        discard;
    }

    vec4 point = own * v_place;
#if PROJECTIVE
    point /= point.w;
#endif
#if CLOSE
    // From inside, and on a sphere that is flattened, the side to light is the one that is seen.
    // The ray tells which that is, even at the rim, where the normal is at right angles to it.
    mat3 rows = normal_rows(v_place, point.xyz);
    bool turned = dot(inward * rows, viewer.xyz - point.xyz * viewer.w) > 0.0;
    vec3 normal = (turned ? -radial : radial) * rows;
#else
    vec3 normal = radial * v_normal_rows;
#endif
    emit(shade(color.rgb, point.xyz, unit(normal)), coverage * alpha());
    gl_FragDepth = clip.z / clip.w;
}
