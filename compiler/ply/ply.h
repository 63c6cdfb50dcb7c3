/* PLY, as text or in either byte order. */
#ifndef COMPILER_PLY_PLY_H
#define COMPILER_PLY_PLY_H

#include "compiler/model/reader.h"

bool ply_recognizes(const struct source *file);
bool ply_read(struct model_reader *reader);

#endif
