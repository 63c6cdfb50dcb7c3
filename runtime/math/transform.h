/* What the format's steps and transformations do to a matrix. */
#ifndef RUNTIME_MATH_TRANSFORM_H
#define RUNTIME_MATH_TRANSFORM_H

#include "format/records.h"
#include "runtime/math/matrix.h"

/* Makes a step act after `m`. The compiler merges an instance's leading constant steps with this
 * same function, which is why merging changes no bit of the result. */
void transform_step(mat4 *m, enum fmt_step_kind kind, const double *arguments);

/* A rotation about a zero axis, which an editor passes through, is the identity. */
mat4 transform_matrix(const struct fmt_transformation *transformation);

#endif
