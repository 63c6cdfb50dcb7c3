/* A glTF node scales, rotates and translates, in that order. Any affine matrix is two of them. */
#ifndef PLAYER_EXPORT_GLB_DECOMPOSE_H
#define PLAYER_EXPORT_GLB_DECOMPOSE_H

#include "runtime/math/matrix.h"

/* In the order that they act. */
enum factor {
    FACTOR_SHEAR, /* a rotation, which is the identity unless the matrix shears */
    FACTOR_SCALE,
    FACTOR_ROTATION,
    FACTOR_TRANSLATION,
    FACTORS
};

struct decomposition {
    vec4 factors[FACTORS]; /* rotations are quaternions, with w last */
};

/* What is left of a matrix that is made affine. An axis that is not finite is the identity's. */
struct affine {
    vec3 axes[3];
    vec3 origin;
    bool is_projective; /* it is then the affine matrix that agrees best round the origin */
};

struct affine affine_of(const mat4 *matrix);

struct decomposition decompose(const struct affine *matrix);

/* A matrix has many decompositions, with its scales in any order and of either sign. This is the
 * one that carries on from that of a matrix like it. Unless it `shears`, it is taken not to. */
struct decomposition decompose_near(const struct affine *matrix, const struct decomposition *last,
                                    bool shears);

/* The axes of the factors' product. */
void recompose(const struct decomposition *parts, vec3 axes[3]);

bool factor_is_identity(enum factor factor, vec4 value);

#endif
