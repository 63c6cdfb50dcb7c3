/* A glTF asset in the making: its lists of JSON objects, and its one buffer. After a failure every
 * function here goes on harmlessly, so a caller need look only in long loops. */
#ifndef PLAYER_EXPORT_GLB_ASSET_H
#define PLAYER_EXPORT_GLB_ASSET_H

#include "common/array.h"

#include <stdint.h>
#include <stdio.h>

enum list_kind {
    LIST_NODES,
    LIST_MESHES,
    LIST_MATERIALS,
    LIST_TEXTURES,
    LIST_IMAGES,
    LIST_SAMPLERS,
    LIST_CAMERAS,
    LIST_ACCESSORS,
    LIST_VIEWS,
    LIST_LIGHTS,
    LIST_CHANNELS, /* this and the next are the animation's */
    LIST_CURVES,
    LIST_SCENES,
    LIST_DOCUMENT, /* the others, joined */
    LIST_BUFFER,   /* bytes, and not JSON */
    LIST_KINDS
};

enum extension {
    EXTENSION_POINTER,
    EXTENSION_LIGHTS,
    EXTENSION_UNLIT,
    EXTENSION_SPECULAR,
    EXTENSION_TRANSMISSION,
    EXTENSION_IOR,
    EXTENSIONS
};

enum asset_failure {
    ASSET_SOUND,
    ASSET_NO_MEMORY,
    ASSET_TOO_LARGE /* past LIMIT_GLB_BYTES */
};

struct list {
    struct asset *asset;
    enum list_kind kind;
    uint32_t count; /* of the objects that are begun */
    ARRAY(char) bytes;
};

struct asset {
    struct list lists[LIST_KINDS];
    bool uses[EXTENSIONS];
    enum asset_failure failure;
    size_t size;         /* of all that the file will hold */
    void *memo;          /* a tree, for tsearch */
    FILE *stream;        /* see list_stream */
    struct list *target; /* of the stream */
};

/* The asset must then stay where it is. */
void asset_init(struct asset *asset);
void asset_free(struct asset *asset);

/* Notes that memory ran out, unless `allocated`, which it returns. */
static inline bool asset_check(struct asset *asset, bool allocated) {
    if (!allocated && asset->failure == ASSET_SOUND) {
        asset->failure = ASSET_NO_MEMORY;
    }
    return allocated;
}

/* Counts bytes towards the limit. False after any failure. */
bool asset_charge(struct asset *asset, size_t size);

/* Joins the lists, and writes them and the buffer as a GLB file, unless something has failed. */
void asset_write(struct asset *asset, FILE *stream);

/* ---- JSON ---- */

/* Begins an object at the end of a list, whose index is then json_index. */
struct list *json_begin(struct asset *asset, enum list_kind kind);

/* Ends it, and gives its index. */
uint32_t json_end(struct list *json);

static inline uint32_t json_index(const struct list *json) {
    return json->count - 1;
}

/* Appends JSON in which ' stands for ", and a comma may come before a closing bracket. It is not
 * for users' text. */
__attribute__((format(printf, 2, 3))) void json_put(struct list *json, const char *format, ...);

void json_put_name(struct list *json, const char *name);

/* Names an extension, and opens its object. */
void json_begin_extension(struct list *json, enum extension extension);

/* Where the list is in the document, as a JSON pointer with no first slash. */
const char *json_path(const struct list *json);

/* A stream that appends to a list. Flush it before anything else is written. */
FILE *list_stream(struct list *list);

void list_append(struct list *list, const void *bytes, size_t size);

/* ---- The buffer ---- */

enum view_target {
    TARGET_NONE,
    TARGET_VERTICES = 34962,
    TARGET_INDICES = 34963
};

static inline size_t asset_offset(const struct asset *asset) {
    return asset->lists[LIST_BUFFER].bytes.count;
}

/* Makes a view of all that was appended to the buffer from `start` on. */
uint32_t asset_view(struct asset *asset, size_t start, enum view_target target);

/* Appends `count` items of `width` floats, as an accessor of the next view to be made, which is to
 * begin at `start`. With `bounded`, it states their least and greatest. */
uint32_t asset_floats(struct asset *asset, size_t start, const float *items, size_t count,
                      unsigned width, bool bounded);

/* Each is an accessor with a view of its own. */
uint32_t asset_attribute(struct asset *asset, const float *items, size_t count, unsigned width,
                         bool bounded);
uint32_t asset_indices(struct asset *asset, const uint32_t *indices, size_t count,
                       uint32_t vertex_count);

/* ---- Storing things once ---- */

enum memo_kind {
    MEMO_LINK,
    MEMO_TRACK,
    MEMO_PAINT,
    MEMO_IMAGE,
    MEMO_TEXTURE,
    MEMO_ACCESSOR,
    MEMO_MESH,
    MEMO_LAMP,
    MEMO_CAMERA,
    MEMO_STEM
};

struct memo {
    const void *key; /* a copy, which lasts as long as the asset */
    size_t size;
    enum memo_kind kind;
    uint32_t index; /* for the caller to set; at first FMT_NONE */
};

/* The entry for a key that has no padding. NULL after any failure. */
struct memo *asset_memo(struct asset *asset, enum memo_kind kind, const void *key, size_t size);

/* The same, but NULL if there is none yet. */
struct memo *asset_find_memo(struct asset *asset, enum memo_kind kind, const void *key,
                             size_t size);

#endif
