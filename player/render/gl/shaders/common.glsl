// Precedes the shaders of meshes and spheres. Points are in the frame that solid/lighting.h
// describes. Matrices arrive by rows, so a vector multiplies from the left.

struct Light {
    vec4 place; // where it is; w is its dead distance
    vec4 color; // w is its falloff
    vec4 axis;  // the unit vector against its travel; w is its angular falloff
    vec4 fade;  // if it fades, x is the log2 of its brightest channel at a distance of 1
};

layout(std140) uniform Frame {
    mat4 to_clip;
    vec4 viewer;  // from p, the viewer is in the direction viewer.xyz - p * viewer.w
    vec4 ambient; // w is -1 if the camera mirrors the picture, else 1
    vec4 highlight;
    ivec4 light_ends; // directional lights come first, then steady ones, then those that fade
    Light lights[MOST_LIGHTS];
};

// No tolerance: only a divisor in place of zero, about the least that a float holds.
const float TINY = 2e-38;

float largest(vec3 v) {
    v = abs(v);
    return max(max(v.x, v.y), max(v.z, TINY));
}

// The same direction, with a length that can be squared without overflow or underflow.
vec3 moderate(vec3 v) {
    return v * (1.0 / largest(v));
}

// Unlike normalize, these leave zero as it is.
vec3 unit_of_moderate(vec3 v) {
    return v * inversesqrt(max(dot(v, v), TINY));
}

vec3 unit(vec3 v) {
    return unit_of_moderate(moderate(v));
}

// The matrix for normals of an affine one: its cofactors, which are its inverse transpose but for
// scale and sign, and exist for a singular matrix too.
mat3 normal_rows(mat3 rows) {
    rows /= largest(vec3(largest(rows[0]), largest(rows[1]), largest(rows[2])));
    return mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
}

// The same for the derivative of `place`, where that gives `point`.
mat3 normal_rows(mat4 place, vec3 point) {
#if PROJECTIVE
    return normal_rows(mat3(place) - outerProduct(place[3].xyz, point));
#else
    return normal_rows(mat3(place));
#endif
}
