/* The box of a compound, which as a leaf's must touch its geometry on every side. */
#ifndef RUNTIME_POSE_COMPOUND_H
#define RUNTIME_POSE_COMPOUND_H

#include "runtime/pose/pose.h"

/* A part that is turned may have to be measured vertex by vertex. Those are taken from *budget, and
 * when that runs out the part's hull stands in for it, which errs on the wide side. */
struct box compound_box(const struct pose *pose, const struct fmt_node *compound, uint64_t *budget);

#endif
