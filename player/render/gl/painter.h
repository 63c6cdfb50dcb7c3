/* Chooses how to draw each thing: on the batch, as a solid, or in 3D by one of the CPU's shortcuts.
 * Where order matters, it has those take turns. */
#ifndef PLAYER_RENDER_GL_PAINTER_H
#define PLAYER_RENDER_GL_PAINTER_H

#include "player/render/approximation.h"
#include "player/render/gl/paint/facets.h"
#include "player/render/gl/paint/point_layer.h"
#include "player/render/gl/solid/solids.h"

struct painter {
    scene_view *view; /* the one being drawn */
    bool flat;
    enum draw_mode mode;
    bool takes_turns;
    struct approximation_target target;
    struct surfaces surfaces;
    struct facets facets;
    struct point_layer point_layer;
    struct batch batch;
    struct solids solids;
    struct gl_statistics statistics;
};

/* `painter` starts out zeroed. False when memory runs out; painter_free is safe either way. */
bool painter_init(struct painter *painter, const struct fmt_tables *tables);
void painter_free(struct painter *painter);

scene_status painter_begin(struct painter *painter, scene_view *view, const struct camera *camera);

/* Nothing may be waiting for painter_flush. */
void painter_set_mode(struct painter *painter, enum draw_mode mode);

/* For a DRAWABLE_SHAPE, which must outlast the item. */
void painter_make_item(struct painter *painter, const struct drawable *drawable,
                       struct draw_item *item);

/* The surface's own alpha multiplies the style's. */
void painter_draw_item(struct painter *painter, const struct draw_item *item, struct style style);
void painter_draw_box(struct painter *painter, const struct drawable *drawable, vec3 color,
                      struct style style);
void painter_draw_opaque_dot(struct painter *painter, const struct drawable *drawable, vec3 color,
                             struct style style);
void painter_draw_point(struct painter *painter, struct batch_vertex point);

/* Draws all that is waiting. */
void painter_flush(struct painter *painter);

/* Whether there has been a message, so that something was not drawn. */
static inline bool painter_has_failed(const struct painter *painter) {
    return painter->batch.failed || painter->solids.failed || painter->point_layer.failed;
}

struct brush painter_brush(struct painter *painter, const struct drawable *drawable, vec3 color,
                           struct style style);

/* The two ways in which a filled shape avoids being a solid: facets in 3D, and paint otherwise. */
static inline const struct polyhedron *painter_find_facets(struct painter *painter,
                                                           const struct draw_item *item) {
    return painter->flat ? NULL
                         : facets_find(&painter->facets, painter->view->tables, item,
                                       &painter->solids.lighting);
}

static inline bool painter_paints(const struct painter *painter, const struct draw_item *item) {
    return painter->flat && item_kind(item) == FMT_MESH &&
           item->surface.material.texture == FMT_NONE && !surface_has_holes(&item->surface) &&
           paint_suits(item->mesh.record);
}

#endif
