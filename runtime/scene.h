/* libscene: opens a scene compiled by scenec, evaluates it at a frame, and lists or picks it.
 *
 * A scene_file never changes, so threads may share one. A scene_view holds everything that does
 * change, and belongs to one thread at a time. The library has no globals and prints nothing. */
#ifndef SCENE_H
#define SCENE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SCENE_VERSION "2.0.0"

typedef struct scene_file scene_file;
typedef struct scene_view scene_view;

typedef enum {
    SCENE_OK,
    SCENE_ERROR_SYSTEM,   /* the file could not be read */
    SCENE_ERROR_MEMORY,   /* an allocation failed */
    SCENE_ERROR_FORMAT,   /* the file is not a compiled scene, or is damaged */
    SCENE_ERROR_VERSION,  /* the file is in a format version that this library does not read */
    SCENE_ERROR_ARGUMENT, /* a size or a pixel is out of range */
    SCENE_ERROR_NODES,    /* the work would visit more than max_nodes nodes */
    SCENE_ERROR_LIGHTS    /* more lights shine than can be drawn */
} scene_status;

/* A phrase for a status, such as "out of memory". */
const char *scene_status_text(scene_status status);

/* ---- Files ---- */

typedef struct {
    scene_status status;
    char message[256]; /* one line, without the file's name */
} scene_error;

/* Maps and verifies a file, which must not be overwritten while it is open; renaming another over
 * it, as scenec does, is safe. On failure returns NULL and fills `error`, unless that is NULL. */
scene_file *scene_open(const char *path, scene_error *error);

/* The same for a file in memory. The bytes are copied. */
scene_file *scene_open_buffer(const void *bytes, size_t size, scene_error *error);

/* Destroy the file's views first. NULL is ignored. */
void scene_close(scene_file *file);

/* ---- The scene's own settings ---- */

/* Each gives the default where the scene says nothing. */

/* It lasts as long as the file. */
const char *scene_title(const scene_file *file);

/* Gives the first and last frame. False if the scene names none; they are then 0 and 99. */
bool scene_frames(const scene_file *file, int32_t *first, int32_t *last);

/* Gives red, green and blue, each in 0..1. */
void scene_background(const scene_file *file, double color[3]);

/* A flat view runs from -extent to extent along its shorter side. */
double scene_extent(const scene_file *file);

/* Whether level boxes are drawn. */
bool scene_boxes(const scene_file *file);

/* For each pixel; 1 is no antialiasing. */
int scene_samples(const scene_file *file);

/* ---- Views ---- */

/* Zero asks for the default. */
typedef struct {
    int width, height;  /* of the picture, in pixels; by default the scene's own */
    uint64_t max_nodes; /* the most nodes that one visit or pick may reach */
    bool exact;         /* pick every leaf, even in a subtree that is smaller than a pixel */
} scene_view_options;

/* Makes a view at frame 0. `options` may be NULL. On failure *view is NULL. */
scene_status scene_view_create(const scene_file *file, const scene_view_options *options,
                               scene_view **view);

/* NULL is ignored. */
void scene_view_destroy(scene_view *view);

/* Gives the size of the view's picture, in pixels. */
void scene_view_size(const scene_view *view, int *width, int *height);

/* Moves the view to frame `t`, which may be fractional. Frames run at 30 a second. */
void scene_evaluate(scene_view *view, double t);

/* ---- Leaves ---- */

/* Its strings last until the visitor returns. */
typedef struct {
    const char *path;    /* "pond/school/left" */
    const char *element; /* the name of the shape, light or camera */
    const char *kind;    /* "mesh", "cube", "sphere", "light" or "camera" */
    double matrix[16];   /* from its own frame to the world's, row-major */
    double color[3];     /* its own or inherited, before clamping */
    bool has_color;      /* false for a mesh whose faces or vertices have their own */
    int lod;             /* 1 to 3 */
} scene_leaf;

/* Where something is written. */
typedef struct {
    const char *file; /* from the main source's folder; it lasts as long as the scene_file */
    uint32_t line;
} scene_place;

/* These two take the very pointer that a visitor is given, not that of a copy. */

/* Of the instance that places the leaf. */
scene_place scene_leaf_place(const scene_leaf *leaf);

/* The product of the opacities on its path, in 0..1. */
double scene_leaf_opacity(const scene_leaf *leaf);

/* Returns false to stop the visit. It must not use the view that is being visited. */
typedef bool scene_leaf_visitor(const scene_leaf *leaf, void *context);

/* Visits each visible leaf in tree order. If the tree is past max_nodes, it visits none. */
scene_status scene_visit_leaves(scene_view *view, scene_leaf_visitor *visitor, void *context);

/* ---- Picking ---- */

typedef struct {
    const char *element;
    double near, far; /* its least and greatest window depth, in 0..1 */
    double point[3];  /* where a ray first meets it, in the world */
    double u, v;      /* the weights of the second and third corner of the triangle hit */
    int32_t face;     /* the mesh's source face, from 0; -1 when there is none, nor u and v */
    bool has_point;   /* false for a rectangle's hits */
} scene_hit;

/* Finds everything under the centre of a pixel, counted from the top left, and says how many,
 * unless `hit_count` is NULL. Hits are sorted nearest first, in a flat scene topmost first, and
 * last until the next pick. */
scene_status scene_pick(scene_view *view, int x, int y, size_t *hit_count);

/* The same for every leaf whose geometry enters a rectangle of pixels. */
scene_status scene_pick_rectangle(scene_view *view, int x, int y, int width, int height,
                                  size_t *hit_count);

/* A hit of the last pick, or NULL if there is none with that index. */
const scene_hit *scene_hit_at(const scene_view *view, size_t index);

/* That hit's path, or NULL. It lasts until the next call that is given this view. */
const char *scene_hit_path(scene_view *view, size_t index);

/* Of the instance that places that hit. Its file is NULL if there is no such hit. */
scene_place scene_hit_place(const scene_view *view, size_t index);

#ifdef __cplusplus
}
#endif

#endif
