/* Cuts a concave or self-crossing face into triangles, with GLU's tessellator. */
#include "compiler/mesh/faces.h"

#include "format/limits.h"

#include <GL/glu.h>
#include <stdlib.h>

enum {
    SMALL_FACE = 1000 /* corners, at which any sweep is quick */
};

struct cutting {
    struct heap *heap;
    struct polygons *polygons;
    struct polygon_cut cut;
    const struct contours *contours;
    double facing; /* the sign of z from which the triangles go anticlockwise */
    uint32_t corner_count;
    struct polygon_piece piece;
    int filled; /* corners of the piece */
    bool on_outline;
    jmp_buf too_tangled;
};

/* The build renames GLU's calls to malloc, realloc and free to these, which take no context. */
static _Thread_local struct heap *glu_heap;

void *tessellator_malloc(size_t size);
void *tessellator_realloc(void *block, size_t size);
void tessellator_free(void *block);

void *tessellator_malloc(size_t size) {
    return heap_resize(glu_heap, NULL, size, 1);
}

void *tessellator_realloc(void *block, size_t size) {
    return heap_resize(glu_heap, block, size, 1);
}

void tessellator_free(void *block) {
    heap_free(block);
}

/* GLU knows a corner by a pointer, which must not be null. */
static void *handle_of(uint32_t corner) {
    return (void *)((uintptr_t)corner + 1); /* NOLINT(performance-no-int-to-ptr): never followed */
}

static uint32_t corner_of(const void *handle) {
    return (uint32_t)((uintptr_t)handle - 1);
}

/* Having this callback also makes GLU give separate triangles, and no fans or strips. */
static void on_edge_flag(GLboolean on_outline, void *context) {
    ((struct cutting *)context)->on_outline = on_outline;
}

static void on_vertex(void *handle, void *context) {
    struct cutting *cutting = context;
    cutting->piece.corners[cutting->filled] = corner_of(handle);
    cutting->piece.outline |= (uint32_t)cutting->on_outline << cutting->filled;
    if (++cutting->filled == 3) {
        HEAP_PUSH(cutting->heap, &cutting->polygons->pieces, cutting->piece);
        cutting->cut.piece_count++;
        cutting->piece.outline = 0;
        cutting->filled = 0;
    }
}

static void on_combine(const GLdouble place[3], void *handles[4], const GLfloat weights[4],
                       void **combined, void *context) {
    (void)place;
    struct cutting *cutting = context;
    if (handles[2] == NULL) { /* two corners in one place */
        *combined = handles[0];
        return;
    }
    if (cutting->cut.crossing_count == LIMIT_FACE_CROSSINGS) {
        longjmp(cutting->too_tangled, 1);
    }
    struct polygon_crossing crossing;
    for (int i = 0; i < 4; i++) {
        crossing.corners[i] = corner_of(handles[i]);
        crossing.weights[i] = weights[i] >= 0 && weights[i] <= 1 ? weights[i] : 0.25F;
    }
    HEAP_PUSH(cutting->heap, &cutting->polygons->crossings, crossing);
    *combined = handle_of(cutting->corner_count + cutting->cut.crossing_count++);
}

/* Which way round the face goes, which its triangles must keep. */
static double winding_of(flat_corner *corners, uint32_t count) {
    double area = 0;
    for (uint32_t i = 0, from = count - 1; i < count; from = i++) {
        area += (corners[from][0] - corners[i][0]) *
                (corners[from][1] + corners[i][1] - 2 * corners[0][1]);
    }
    return area < 0 ? -1 : 1;
}

static bool run_glu(struct cutting *cutting) {
    const struct contours *contours = cutting->contours;
    if (setjmp(cutting->too_tangled) != 0) {
        return false;
    }
    GLUtesselator *glu = gluNewTess();
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG_DATA, (_GLUfuncptr)on_edge_flag);
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)on_vertex);
    gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)on_combine);
    gluTessProperty(glu, GLU_TESS_WINDING_RULE,
                    contours->is_nonzero ? GLU_TESS_WINDING_NONZERO : GLU_TESS_WINDING_ODD);
    gluTessNormal(glu, 0, 0, cutting->facing);
    gluTessBeginPolygon(glu, cutting);
    for (uint32_t contour = 0, i = 0; contour < contours->count; contour++) {
        gluTessBeginContour(glu);
        for (; i < contours->ends[contour]; i++) {
            gluTessVertex(glu, contours->corners[i], handle_of(i));
        }
        gluTessEndContour(glu);
    }
    gluTessEndPolygon(glu);
    gluDeleteTess(glu);
    return true;
}

static int by_value(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static size_t count_below(const double *sorted, size_t count, double value) {
    size_t below = 0;
    while (below < count) {
        size_t middle = below + (count - below) / 2;
        if (sorted[middle] < value) {
            below = middle + 1;
        } else {
            count = middle;
        }
    }
    return below;
}

int64_t sweep_length(struct heap *heap, flat_corner *corners, uint32_t count, int axis) {
    double *sorted = heap_resize(heap, NULL, count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = corners[i][axis];
    }
    qsort(sorted, count, sizeof *sorted, by_value);
    int64_t length = 0;
    for (uint32_t i = 0, from = count - 1; i < count; from = i++) {
        length += llabs((int64_t)count_below(sorted, count, corners[i][axis]) -
                        (int64_t)count_below(sorted, count, corners[from][axis]));
    }
    heap_free(sorted);
    return length;
}

/* GLU sweeps along x, so a large face is mirrored if y is the quicker way. False if neither is. */
static bool orient_for_sweep(struct cutting *cutting) {
    flat_corner *corners = cutting->contours->corners;
    uint32_t count = cutting->corner_count;
    if (count <= SMALL_FACE) {
        return true;
    }
    int64_t along_x = sweep_length(cutting->heap, corners, count, 0);
    int64_t along_y = sweep_length(cutting->heap, corners, count, 1);
    for (uint32_t i = 0; along_y < along_x && i < count; i++) {
        double x = corners[i][0];
        corners[i][0] = corners[i][1];
        corners[i][1] = x;
    }
    cutting->facing *= along_y < along_x ? -1 : 1;
    return along_x <= LIMIT_FACE_SWEEP || along_y <= LIMIT_FACE_SWEEP;
}

static enum tessellation cut(struct heap *heap, struct polygons *polygons, uint32_t face,
                             const struct contours *contours, double facing) {
    struct cutting cutting = {.heap = heap,
                              .polygons = polygons,
                              .cut = {.face = face,
                                      .first_piece = (uint32_t)polygons->pieces.count,
                                      .first_crossing = (uint32_t)polygons->crossings.count},
                              .contours = contours,
                              .facing = facing,
                              .corner_count = contours->ends[contours->count - 1]};
    if (!orient_for_sweep(&cutting)) {
        return TOO_INTRICATE;
    }
    glu_heap = heap;
    bool finished = run_glu(&cutting);
    HEAP_PUSH(heap, &polygons->cuts, cutting.cut);
    return finished ? TESSELLATED : TOO_MANY_CROSSINGS;
}

enum tessellation tessellate(struct heap *heap, struct polygons *polygons, uint32_t face,
                             flat_corner *corners, uint32_t count) {
    return cut(heap, polygons, face, &(struct contours){corners, &count, 1, false},
               winding_of(corners, count));
}

enum tessellation tessellate_contours(struct heap *heap, struct polygons *polygons,
                                      const struct contours *contours) {
    return cut(heap, polygons, 0, contours, 1);
}
