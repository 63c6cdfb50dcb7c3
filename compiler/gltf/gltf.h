/* Reads glTF 2, as JSON or in a GLB container: its default scene, at rest. */
#ifndef COMPILER_GLTF_GLTF_H
#define COMPILER_GLTF_GLTF_H

#include "compiler/model/reader.h"

bool gltf_recognizes(const struct source *file);
bool gltf_read(struct model_reader *reader);

#endif
