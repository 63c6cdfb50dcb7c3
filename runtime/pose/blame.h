/* Finds where a value that is not finite was written, for a warning. Each search gives a place with
 * no file if there is no such value. */
#ifndef RUNTIME_POSE_BLAME_H
#define RUNTIME_POSE_BLAME_H

#include "runtime/pose/pose.h"

/* The earliest such expression, whether it is used or not. Failing that, an instance's matrix. */
scene_place blame_any_value(const struct pose *pose);

/* One that hides an instance which would otherwise show. */
scene_place blame_shown_value(struct pose *pose, const struct edits *edits);

#endif
