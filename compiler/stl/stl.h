/* STL, in its two forms. Either is one mesh, shaded flat, with no colours of its own. */
#ifndef COMPILER_STL_STL_H
#define COMPILER_STL_STL_H

#include "compiler/model/reader.h"

bool stl_recognizes_text(const struct source *file);
bool stl_read_text(struct model_reader *reader);

/* The first is sure of a file whatever it starts with. The second also takes one that is cut short
 * or has more after it, and so is only a likely guess. */
bool stl_recognizes_binary(const struct source *file);
bool stl_resembles_binary(const struct source *file);
bool stl_read_binary(struct model_reader *reader);

#endif
