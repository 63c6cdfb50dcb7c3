/* What the parts of the SVG writer share.
 *
 * The scene is first sampled, at each picture and half way between. Then each node becomes a
 * definition, and each instance a <use> of it. What SVG does not pass down as we do, a definition
 * is specialised for: see struct variant. */
#ifndef PLAYER_EXPORT_SVG_WRITER_H
#define PLAYER_EXPORT_SVG_WRITER_H

#include "player/export/svg/svg.h"
#include "player/render/surface.h"

#include <setjmp.h>

/* One number at every sample. */
struct track {
    double first;
    double *values; /* NULL while it has not changed */
};

static inline double track_at(const struct track *track, size_t sample) {
    return track->values == NULL ? track->first : track->values[sample];
}

/* An instance's tracks. The colour is its leaf's, if that has one of its own. */
enum {
    TRACK_MATRIX,
    TRACK_COLOR = 16,
    TRACK_OPACITY = TRACK_COLOR + 3,
    TRACK_LOD,
    INSTANCE_TRACKS
};

/* What is known of a node, over all its uses and samples. */
struct node_facts {
    double scale;  /* the most pixels to one of its units; 0 if it is never drawn */
    double reach;  /* from its origin, in its units */
    double pixels; /* the most that it spans */
    double scale_now;
    uint32_t mesh;          /* that is drawn for it, which may be a coarser one */
    struct track *vertices; /* three for each of that mesh's, if they move; or a sphere's radius */
    struct track *box;      /* its least and greatest corners, if a box may be drawn for it */
};

/* Numbers that are the same at every sample, or else given for each. Equal ones are one. */
struct series {
    size_t size; /* in bytes */
    bool varies;
    double numbers[];
};

enum drawing {
    DRAW_FILLED,
    DRAW_OUTLINED,
    DRAW_BOX,
    DRAW_LEVELS /* + the depth, modulo LEVEL_COLORS: the level boxes of a subtree */
};

enum {
    LEVEL_COLORS = 6
};

/* A node with what it inherits. */
struct variant {
    uint64_t subject; /* the node; or for leaves that are drawn alike, past the nodes, their mesh */
    uint64_t drawing;
    const struct series *opacity; /* of each leaf in it, or NULL; SVG's would blend the whole */
    const struct series *matrix;  /* that SVG cannot apply from outside, or NULL */

    /* These are no part of its identity. */
    uint32_t node;
    size_t id;
};

enum svg_loss {
    LOSS_GRADIENT,
    LOSS_TEXTURE,
    LOSS_SOLID,
    LOSS_SMALL,
    SVG_LOSSES
};

/* For each sample. */
enum {
    TRANSFORM_NUMBERS = 6,
    SCRATCH_NUMBERS = TRANSFORM_NUMBERS + 6
};

struct svg {
    struct document *document;
    const struct fmt_tables *tables;
    struct pose *pose;
    const struct timeline *timeline;
    FILE *out;
    jmp_buf escape; /* with an exit status, after a message */
    ARRAY(void *) blocks;
    size_t numbers_held;
    struct surfaces surfaces;
    bool losses[SVG_LOSSES];

    size_t samples;
    struct node_facts *nodes;
    struct track **instances; /* each is NULL if the pose's values hold at every sample */
    bool cuts_small;          /* a subtree under a pixel is a dot */

    void *series_tree, *variant_tree; /* for tsearch */
    ARRAY(struct variant *) variants;
    struct series *candidate; /* room for one of any size */
    bool *textures_written;

    /* Room for a few numbers at every sample. */
    mat4 *matrices;
    double *numbers;
    size_t *keys;
};

/* ---- memory.c: each leaves by the escape if it fails ---- */

_Noreturn void svg_exhausted(struct svg *svg);

/* Zeroed, and freed at the end. */
void *svg_allocate(struct svg *svg, size_t count, size_t size);

/* The same, but held to the limit on samples. */
double *svg_allocate_numbers(struct svg *svg, size_t count);

/* `numbers` has `width` for each sample. */
const struct series *svg_intern_series(struct svg *svg, const double *numbers, size_t width);

/* Holds a count of definitions to their limit. */
void svg_allow_definitions(struct svg *svg, double count);

/* Gives its id. A new one is added to the variants, to be written in its turn. */
size_t svg_intern_variant(struct svg *svg, struct variant variant);

void svg_free(struct svg *svg);

static inline const double *series_at(const struct series *series, size_t sample, size_t width) {
    return series->numbers + (series->varies ? sample * width : 0);
}

/* ---- sample.c ---- */

void svg_sample(struct svg *svg);

/* An instance's values at a sample. */
void svg_instance_at(struct svg *svg, uint32_t instance, size_t sample,
                     double values[INSTANCE_TRACKS]);

/* Whether it sets a colour, for its child or as its leaf's own. */
bool svg_instance_has_color(struct svg *svg, uint32_t instance);

/* Of a leaf that is filled, if it inherits `inherited`. */
struct surface svg_surface(struct svg *svg, const struct fmt_node *leaf, vec3 inherited);

/* Whether z has a part in the picture's x or y. */
bool svg_mixes_depth(const mat4 *m);

/* The most that a matrix lengthens anything that shows, at its origin. */
double svg_stretch(const mat4 *m);

/* How far a thing in a node's frame may be out, in its units. */
double svg_tolerance(const struct svg *svg, uint32_t node);

/* ---- smil.c ---- */

/* With no more digits than `tolerance` needs. */
void svg_number(struct svg *svg, double number, double tolerance);

/* The same, with spaces between them. */
void svg_numbers(struct svg *svg, const double *numbers, size_t count, double tolerance);

/* Writes the value at a sample. */
typedef void value_writer(struct svg *svg, size_t sample, const void *context);

/* Numbers at every sample, which are written as one value. */
struct animation {
    const char *attribute;
    const char *transform; /* its type, or NULL */
    bool is_added;         /* to the transforms before it */
    size_t width;
    const double *numbers; /* `width` for each sample */
    double tolerance;
    value_writer *write; /* NULL for the numbers, with spaces between them */
    const void *context;
};

bool animation_varies(const struct svg *svg, const struct animation *animation);

/* ` attribute="its first value"` */
void animation_write_base(struct svg *svg, const struct animation *animation);

/* The element that animates it, with the fewest keys that keep to its tolerance. */
void animation_write(struct svg *svg, const struct animation *animation);

/* `shown` is 0 or 1 at each sample. */
void animation_write_display(struct svg *svg, const double *shown);

/* ---- transform.c: for svg->matrices, which place a node that reaches that far ---- */

void transform_write_base(struct svg *svg, double tolerance, double reach);
void transform_write_animation(struct svg *svg, double tolerance, double reach);

/* ---- instances.c ---- */

/* Writes an instance, as its group's variant places it. */
void svg_write_instance(struct svg *svg, const struct variant *group, uint32_t instance);

/* ---- shapes.c: each writes the inside of a definition ---- */

void svg_write_leaf(struct svg *svg, const struct variant *variant);
void svg_write_box(struct svg *svg, const struct variant *variant, const char *color);

/* A colour in 0..1, as #rrggbb. */
void svg_write_color(struct svg *svg, vec3 color);

/* ---- contours.c ---- */

/* Runs of vertices. Each ends with one of these. */
#define PATH_CLOSES FMT_NONE
#define PATH_ENDS (FMT_NONE - 1)

struct path {
    uint32_t *steps;
    size_t count;
};

/* The contours of a run of triangles, which the non-zero rule fills as their union. */
struct path path_of_triangles(struct svg *svg, const struct shape_mesh *mesh, uint32_t first,
                              uint32_t count);

/* Its lines and points, and perhaps its faces' outlines. */
struct path path_of_lines(struct svg *svg, const struct shape_mesh *mesh, bool with_faces);

/* ---- texture.c ---- */

/* The affine map from a mesh's uvs to its plane, if there is one. */
bool texture_find_map(const struct shape_mesh *mesh, mat4 *map);

/* Defines its texture as a unit square with v up, unless that has been done. Its id is `t` and the
 * number that this gives. */
size_t texture_define(struct svg *svg, const struct surface *surface);

#endif
