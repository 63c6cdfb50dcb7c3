/* A glTF file's JSON, read with its types and ranges checked. Only what is drawn is looked at, and
 * the first fault ends the reading, so no caller checks a result. */
#ifndef COMPILER_GLTF_DOCUMENT_H
#define COMPILER_GLTF_DOCUMENT_H

#include "compiler/model/reader.h"

#include <jansson.h>

struct gltf_bytes {
    const uint8_t *start; /* or NULL */
    size_t size;
};

struct gltf {
    const struct model_reader *reader;
    struct compilation *c;
    struct heap *heap; /* for all but the model; it goes when the reading ends */

    const json_t *root;
    bool is_binary;
    struct gltf_bytes chunk; /* a GLB's own buffer */
    size_t bytes_read;       /* of the file, and of its buffers so far */
    size_t items;            /* held to LIMIT_MESH_ITEMS */

    /* One for each in the file. Each is zero until it is first needed. */
    struct gltf_bytes *buffers;
    struct gltf_accessor *accessors;
    struct gltf_material *materials;
    struct gltf_image *images;
    struct gltf_node *nodes;
    struct gltf_skin *skins;

    ARRAY(struct gltf_file) files; /* those that hold buffers */
    index_list renumbering;        /* scratch for a primitive's vertices; all none between uses */
};

/* Why a reading leaves by its heap's escape, beside the compilation's own reasons. */
enum {
    GLTF_REFUSED = -1
};

/* Unwraps and parses the file, and refuses a version or an extension that we lack. */
void gltf_open(struct gltf *g);

/* Where a value is, or would be: a member of an object or an item of an array. The owner may be
 * NULL, and then the value is missing. */
struct gltf_place {
    const json_t *owner;
    const char *key; /* or NULL */
    size_t index;
};

static inline struct gltf_place gltf_member(const json_t *object, const char *key) {
    return (struct gltf_place){object, key, 0};
}

static inline struct gltf_place gltf_item(const json_t *array, size_t index) {
    return (struct gltf_place){array, NULL, index};
}

/* NULL if it is missing or null. */
const json_t *gltf_value(struct gltf_place place);

/* ---- Diagnostics ---- */

/* A place as "meshes[0].name", and in the text if there is any to show. It searches the file. */
struct gltf_location {
    const char *path;
    struct span span;
};

struct gltf_location gltf_locate(struct gltf *g, struct gltf_place place);

/* Reports an error, whose message follows the place's path, and ends the reading. */
PRINTF_AT(3)
_Noreturn void gltf_refuse(struct gltf *g, struct gltf_place place, const char *format, ...);

/* Ends the reading after an error that has been reported. */
_Noreturn void gltf_abandon(struct gltf *g);

/* Counts work before it is done, since a small file can ask for the same data again and again. */
void gltf_spend(struct gltf *g, size_t items);

/* ---- Values that may be missing, and are then NULL or the fallback ---- */

const json_t *gltf_object(struct gltf *g, struct gltf_place place);
const json_t *gltf_array(struct gltf *g, struct gltf_place place);
const char *gltf_string(struct gltf *g, struct gltf_place place);
bool gltf_flag(struct gltf *g, struct gltf_place place);
double gltf_number(struct gltf *g, struct gltf_place place, double fallback);
uint32_t gltf_whole(struct gltf *g, struct gltf_place place, uint32_t fallback);

/* Leaves `numbers` alone, and is false, if they are missing. */
bool gltf_numbers(struct gltf *g, struct gltf_place place, double *numbers, size_t count);

const json_t *gltf_extension(struct gltf *g, const json_t *object, const char *name);

/* Gives the place, having refused it if its value is missing. Its owner must be there. */
struct gltf_place gltf_required(struct gltf *g, struct gltf_place place);

/* ---- The file's lists, such as "nodes" ---- */

size_t gltf_count(struct gltf *g, const char *list);

/* A zeroed item for each of a list's. */
void *gltf_table(struct gltf *g, const char *list, size_t item_size);

/* The index in a list that a place holds, or none if it is missing. */
uint32_t gltf_index(struct gltf *g, struct gltf_place place, const char *list);

/* The object at such an index, or NULL for none. */
const json_t *gltf_entry(struct gltf *g, const char *list, uint32_t index);

#endif
