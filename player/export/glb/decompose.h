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
    bool is_projective;    /* it is then the affine matrix that agrees best round the origin */
};

/* What is not finite becomes the identity. */
struct decomposition decompose(const mat4 *matrix);

bool factor_is_identity(enum factor factor, vec4 value);

#endif
