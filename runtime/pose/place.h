/* Evaluates one instance: its matrix, and whether it shows. */
#ifndef RUNTIME_POSE_PLACE_H
#define RUNTIME_POSE_PLACE_H

#include "runtime/pose/pose.h"

/* Brings the instance's matrix up to date, and all of its pose_instance but `has_geometry`.
 * Its child must be evaluated already. Unless `afresh`, it skips what does not depend on t. */
void place_instance(struct pose *pose, const struct edits *edits, uint32_t instance, bool afresh);

/* Whether the instance's own level of detail is a finite number that leaves it out. */
bool place_is_switched_off(const struct pose *pose, uint32_t instance);

#endif
