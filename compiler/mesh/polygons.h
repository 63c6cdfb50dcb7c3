/* A shape as its source gives it: faces of any number of corners, not yet triangles. */
#ifndef COMPILER_MESH_POLYGONS_H
#define COMPILER_MESH_POLYGONS_H

#include "compiler/diagnostics/diagnose.h"
#include "compiler/mesh/extent.h"
#include "format/limits.h"
#include "format/records.h"
#include "runtime/math/vector.h"

typedef ARRAY(uint32_t) index_list;

struct polygon_face {
    uint32_t end; /* of its corners, which start where the last face's end */
    uint32_t at;  /* its line's offset in the source */
};

/* A triangle of a face that is not convex. It numbers the face's corners from 0, and then its
 * crossings. */
struct polygon_piece {
    uint32_t corners[3];
    uint32_t outline; /* bit i is set when the side from corner i to the next is the face's own */
};

/* Where a face crosses itself: a blend of corners, or of earlier crossings, numbered likewise. */
struct polygon_crossing {
    uint32_t corners[4];
    float weights[4];
};

/* The outline of the triangle that ends at `corner`, in a fan over `count` corners. */
static inline uint32_t polygon_fan_outline(uint32_t corner, uint32_t count) {
    return (corner == 2 ? 1U : 0) | 2U | (corner + 1 == count ? 4U : 0);
}

/* Sets one vertex of an attribute, which has `width` floats for each, to a blend of others. */
void polygon_blend(const struct polygon_crossing *blend, float *attribute, size_t width,
                   size_t vertex);

/* A face that is not convex, with its runs of pieces and of crossings. */
struct polygon_cut {
    uint32_t face;
    uint32_t first_piece;
    uint32_t piece_count;
    uint32_t first_crossing;
    uint32_t crossing_count;
};

struct polygons {
    ARRAY(vec3) positions;
    ARRAY(struct fmt_float3) normals;
    ARRAY(struct fmt_float2) uvs;
    ARRAY(struct polygon_face) faces;
    ARRAY(struct fmt_float3) colors; /* one for each face, or empty */
    index_list corners;              /* positions */
    index_list corner_normals;       /* one, or FMT_NONE, for each corner; or empty */
    index_list corner_uvs;           /* likewise */
    index_list lines;                /* pairs of positions */
    index_list points;
    bool is_cloud;               /* the source names no points: they are all its positions */
    const struct source *source; /* whose text may be gone once the faces are cut */

    /* Found. */
    ARRAY(struct polygon_cut) cuts;
    ARRAY(struct polygon_piece) pieces;
    ARRAY(struct polygon_crossing) crossings;
};

static inline uint32_t polygons_face_start(const struct polygons *polygons, size_t face) {
    return face == 0 ? 0 : polygons->faces.items[face - 1].end;
}

/* A face's cut, or NULL. Faces are asked for in order, and `*next` starts at 0. */
static inline const struct polygon_cut *polygons_next_cut(const struct polygons *polygons,
                                                          size_t *next, uint32_t face) {
    bool is_cut = *next < polygons->cuts.count && polygons->cuts.items[*next].face == face;
    return is_cut ? &polygons->cuts.items[(*next)++] : NULL;
}

static inline bool polygons_can_hold(double coordinate) {
    return fabs(coordinate) <= LIMIT_COORDINATE;
}

/* Reports a number that they cannot hold. */
void polygons_refuse(struct compilation *c, struct span word);

/* False, with an error, if a face of so many corners is past the limit. */
bool polygons_allow_corners(struct compilation *c, size_t count, struct span face);

#define POLYGONS_UNFIT_POINT "has a coordinate that is not finite, or is past the limit of %g"
#define POLYGONS_SHORT_FACE "a face with fewer than 3 corners is skipped"

/* Makes a face of the corners added since the last one. A face with too few is counted in
 * `short_faces` and left empty, so that later faces keep their numbers. False after an error. */
bool polygons_end_face(struct compilation *c, struct polygons *polygons, struct span span,
                       struct tally *short_faces);

/* Forgets the corners added since the last face. */
void polygons_drop_corners(struct polygons *polygons);

/* The text of a face's line. */
struct span polygons_face_span(const struct polygons *polygons, size_t face);

/* Whether a z is only rounding, beside a thing of that size. A NaN is not. */
static inline bool is_negligible(double z, double size) {
    return fabs(z) <= 1e-9 * size;
}

/* The longest side of the box round the positions. */
double polygons_size(const struct polygons *polygons);

/* The box round those that are used. */
struct extent polygons_extent(const struct polygons *polygons);

void polygons_discard(struct polygons *polygons);

#endif
