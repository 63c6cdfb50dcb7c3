/* Where a glTF file keeps its bytes. */
#ifndef COMPILER_GLTF_BUFFERS_H
#define COMPILER_GLTF_BUFFERS_H

#include "compiler/gltf/document.h"

/* What a URI stands for: the bytes of a data URI, or else a file's name. With neither, it has a
 * scheme or a host, and is never fetched. */
struct gltf_resource {
    struct gltf_bytes bytes;
    const char *name;
};

struct gltf_resource gltf_resolve_uri(struct gltf *g, struct gltf_place uri);

/* The bytes of the buffer view that a place must name. */
struct gltf_bytes gltf_view(struct gltf *g, struct gltf_place place);

/* A file that holds a buffer, in the compilation's heap. */
struct gltf_file {
    struct source *source;
    struct file_identity identity;
};

#endif
