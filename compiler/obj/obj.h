/* Reads an OBJ file. It is data and not a scene, so it becomes polygons with no syntax tree. */
#ifndef COMPILER_OBJ_OBJ_H
#define COMPILER_OBJ_OBJ_H

#include "compiler/compilation.h"
#include "compiler/obj/looks.h"

/* The source is normalised. False if it has errors, which leaves `polygons` unfit for use. `looks`
 * starts empty, or is NULL if they are not wanted. */
bool obj_read(struct compilation *c, const struct source *source, struct polygons *polygons,
              struct obj_looks *looks);

#endif
