#include "player/render/gl/blend/router.h"

enum {
    FEWEST_CULLED_TRIANGLES = 16, /* that repay finding an opaque mesh's front */
    MOST_CULLED_TRIANGLES = 512   /* and that repay finding whether it is convex */
};

/* In pixels: how far lines, points and a sphere's soft rim spill over their geometry. */
static const double SPILL = 1;

/* Of the angle between the line of sight and anything that shows, in any usual picture. */
static const double LEAST_COSINE = 0.5;

/* What rounds to this is opaque. */
static const float CORE_CUTOFF = (ALPHA_OPAQUE - 0.5F) / ALPHA_OPAQUE;

/* ---- Where a leaf is ---- */

double router_distance(const struct router *router, const struct walk_frame *frame) {
    if (router->painter->flat) {
        return 0;
    }
    vec3 center = mat4_point(&frame->world, frame->state->hull.center);
    return max_of(-vec4_at(router->camera->view.row[2], center), -INFINITY); /* never NaN */
}

/* The pixels that a leaf may touch. */
static struct region bounds_of(const scene_view *view, const struct drawable *drawable) {
    struct box image;
    if (!box_transform(&drawable->frame->state->box, &drawable->clip, &image)) {
        return (struct region){0, 0, view->width, view->height};
    }
    int left = (int)clamp_to((1 + image.min.x) / 2 * view->width - SPILL, 0, view->width);
    int right = (int)ceil(clamp_to((1 + image.max.x) / 2 * view->width + SPILL, 0, view->width));
    int top = (int)clamp_to((1 - image.max.y) / 2 * view->height - SPILL, 0, view->height);
    int bottom = (int)ceil(clamp_to((1 - image.min.y) / 2 * view->height + SPILL, 0, view->height));
    return (struct region){left, top, right - left, bottom - top};
}

/* False if the leaf touches no pixel. */
static bool start_entry(const struct router *router, const struct drawable *drawable,
                        struct queued *entry) {
    *entry = (struct queued){.distance = router_distance(router, drawable->frame),
                             .bounds = bounds_of(router->painter->view, drawable),
                             .call = CALL_PAINT};
    return entry->bounds.width > 0 && entry->bounds.height > 0;
}

/* Whether the near or the far plane may cut a leaf open. */
static bool is_cut(const struct drawable *drawable) {
    const struct frustum whole = {-1, 1, -1, 1};
    unsigned sides = FRUSTUM_ENDS;
    return !frustum_meets(&whole, &drawable->clip, &drawable->frame->state->hull, &sides) ||
           sides != 0;
}

static double volume_of(const mat4 *world) {
    const vec4 *rows = world->row;
    return vec3_dot(vec3_cross(vec4_xyz(rows[0]), vec4_xyz(rows[1])), vec4_xyz(rows[2]));
}

/* Half the shortest side of a leaf's box, in the world. */
static double inradius_of(const struct walk_frame *frame) {
    vec3 half = frame->state->hull.half;
    double x = vec3_length(mat4_direction(&frame->world, (vec3){half.x, 0, 0}));
    double y = vec3_length(mat4_direction(&frame->world, (vec3){0, half.y, 0}));
    double z = vec3_length(mat4_direction(&frame->world, (vec3){0, 0, half.z}));
    return clamp_to(min_of(x, min_of(y, z)), 0, DBL_MAX);
}

/* Where a convex shape's front comes in the order. In perspective, spheres that do not meet hide
 * one another by the length of their tangents from the eye. So a wall that is a vast sphere comes
 * behind what stands in the room, wherever its centre is. */
static double front_distance(const struct router *router, const struct draw_item *item,
                             double distance, double inradius) {
    const struct lighting *lighting = &router->painter->solids.lighting;
    if (item_kind(item) != FMT_SPHERE || !lighting->perspective) {
        return distance - inradius;
    }
    double away = vec3_length(vec3_sub(mat4_origin(&item->drawable->frame->world), lighting->eye));
    if (!(away > inradius)) {
        return distance + inradius; /* from within, all that shows is its back */
    }
    return sqrt((away - inradius) * (away + inradius)) * max_of(distance / away, LEAST_COSINE);
}

/* ---- How a filled shape overlaps itself ---- */

static enum topology topology_of_item(struct router *router, const struct draw_item *item) {
    if (item_kind(item) != FMT_MESH) {
        return TOPOLOGY_CONVEX;
    }
    if (item->mesh.record->line_count > 0 || item->mesh.record->point_count > 0) {
        return TOPOLOGY_OTHER;
    }
    return topology_of(&router->topologies, router->painter->view->tables, &item->mesh);
}

/* Whether a closed mesh's front can be told from its back, and hides it. */
static bool has_front(const struct router *router, const struct drawable *drawable) {
    return !router->painter->flat && !drawable->frame->projective && !is_cut(drawable) &&
           isnormal(volume_of(&drawable->frame->world));
}

static enum faces side_of(const struct router *router, const struct draw_item *item, bool front) {
    if (item_kind(item) == FMT_SPHERE) {
        return front ? FACES_ALL : FACES_FAR_SIDE;
    }
    bool is_mirrored =
        (volume_of(&item->drawable->frame->world) < 0) != router->painter->solids.lighting.mirrored;
    return front == is_mirrored ? FACES_CLOCKWISE : FACES_ANTICLOCKWISE;
}

/* Whether it can be drawn with just its nearest fragment in each sample. That may take culling. */
static bool avoid_overlap(struct router *router, const struct draw_item *item,
                          const struct polyhedron *facets, struct style *style) {
    enum topology topology = topology_of_item(router, item);
    if (topology == TOPOLOGY_TILING) {
        return true;
    }
    if (surface_has_holes(&item->surface)) {
        return false;
    }
    if (item_kind(item) == FMT_SPHERE) {
        return true;
    }
    if (topology != TOPOLOGY_CONVEX || !has_front(router, item->drawable)) {
        return false;
    }
    style->faces = facets == NULL ? side_of(router, item, true) : FACES_ALL;
    return facets == NULL || facets->convex;
}

/* The back of an opaque convex mesh cannot show, but a driver would set up each of its triangles,
 * and shade those that come before the front's. */
static enum faces faces_that_show(struct router *router, const struct draw_item *item) {
    uint32_t triangles = item_kind(item) == FMT_MESH ? item->mesh.record->triangle_count : 0;
    bool culls = triangles >= FEWEST_CULLED_TRIANGLES && triangles <= MOST_CULLED_TRIANGLES &&
                 !surface_has_holes(&item->surface) &&
                 topology_of_item(router, item) >= TOPOLOGY_NEARLY_CONVEX &&
                 has_front(router, item->drawable);
    router->painter->statistics.culled += culls;
    return culls ? side_of(router, item, true) : FACES_ALL;
}

/* ---- Shapes ---- */

/* Solids that differ may get the same number, which costs only draw calls. */
static uint32_t call_of(const struct router *router, const struct draw_item *item,
                        struct style style) {
    uint32_t shape =
        item_kind(item) == FMT_MESH ? 2 + item->mesh.index : item_kind(item) == FMT_CUBE;
    uint32_t hash = (item->surface.material.texture << 20) + (shape << 3) + style.faces;
    return painter_paints(router->painter, item) ? CALL_PAINT : CALL_FIRST_SOLID + hash % INT32_MAX;
}

static bool add_opaque_surface(struct router *router, struct queue *queue,
                               const struct draw_item *item, struct queued entry,
                               struct style style) {
    bool is_filled = item->drawable->frame->lod != LOD_OUTLINE;
    bool is_single = style.alpha == ALPHA_OPAQUE;
    if (is_filled) {
        const struct polyhedron *facets = painter_find_facets(router->painter, item);
        is_single = is_single || avoid_overlap(router, item, facets, &style);
        entry.call = facets == NULL ? call_of(router, item, style) : CALL_PAINT;
    }
    if (!is_single) {
        bool varies = is_filled || item->surface.takes_vertex_colors;
        entry.overlap = varies && !router->painter->flat ? OVERLAP_NEAREST_WINS : OVERLAP_ANY_WINS;
    }
    return queue_add_leaf(queue, entry, item->drawable, style);
}

static bool add_faces(struct router *router, struct queue *queue, const struct draw_item *item,
                      struct queued entry, struct style style) {
    entry.call = call_of(router, item, style);
    return queue_add_leaf(queue, entry, item->drawable, style);
}

/* The sides lie apart in the order, so that what is inside comes between them. */
static bool add_both_sides(struct router *router, struct queue *queue, const struct draw_item *item,
                           struct queued entry, struct style style) {
    struct queued back = entry;
    struct style back_style = style;
    double inradius = inradius_of(item->drawable->frame);
    entry.distance = front_distance(router, item, entry.distance, inradius);
    back.distance = max_of(back.distance + inradius, entry.distance);
    back_style.faces = side_of(router, item, false);
    style.faces = side_of(router, item, true);
    return add_faces(router, queue, item, back, back_style) &&
           add_faces(router, queue, item, entry, style);
}

/* What is opaque in a blended surface hides by its depth, which no order can get wrong. */
static void draw_core(struct router *router, const struct draw_item *item, struct style style) {
    const struct surface *surface = &item->surface;
    if (surface->alpha_mode == ALPHA_BLEND && surface->alpha == 1 && surface->transmission == 0 &&
        style.alpha == ALPHA_OPAQUE) {
        struct draw_item core = *item;
        core.surface.alpha_mode = ALPHA_CORE;
        core.surface.cutoff = CORE_CUTOFF;
        painter_draw_item(router->painter, &core, style);
    }
}

/* What is wrongly ordered is either left out from behind a surface, or drawn over it. Where less
 * than half shows through, the first is the smaller fault. But flat shapes often share a plane,
 * where their depths would fight. */
static bool is_dense_solid(const struct draw_item *item) {
    const struct surface *surface = &item->surface;
    return surface->alpha_mode != ALPHA_BLEND &&
           surface->alpha * (1 - surface->transmission) > 0.5F &&
           inradius_of(item->drawable->frame) > 0;
}

static bool add_translucent_surface(struct router *router, struct queue *queue,
                                    const struct draw_item *item, struct queued entry,
                                    struct style style) {
    enum topology topology = topology_of_item(router, item);
    if (style.alpha != ALPHA_OPAQUE && topology != TOPOLOGY_TILING) {
        entry.overlap = OVERLAP_SHOWS_THROUGH;
    } else if (!router->painter->flat) {
        draw_core(router, item, style);
        style.hides = topology != TOPOLOGY_TILING && is_dense_solid(item);
        if (item_kind(item) == FMT_SPHERE ||
            (topology == TOPOLOGY_CONVEX && has_front(router, item->drawable))) {
            return add_both_sides(router, queue, item, entry, style);
        }
        style.faces = topology == TOPOLOGY_TILING ? FACES_ALL : FACES_SORTED;
    }
    return add_faces(router, queue, item, entry, style);
}

static bool take_box(struct router *router, struct queue *queue, const struct drawable *drawable,
                     struct style style) {
    struct queued entry;
    if (!router_queues(router, queue, style)) {
        painter_draw_box(router->painter, drawable, drawable->color, style);
    } else if (start_entry(router, drawable, &entry)) {
        entry.overlap = style.alpha == ALPHA_OPAQUE ? OVERLAP_NONE : OVERLAP_ANY_WINS;
        return queue_add_leaf(queue, entry, drawable, style);
    }
    return true;
}

bool router_take(struct router *router, struct queue *queue, const struct drawable *drawable,
                 struct style style) {
    if (drawable->kind == DRAWABLE_BOX) {
        return take_box(router, queue, drawable, style);
    }
    struct draw_item item;
    struct queued entry;
    painter_make_item(router->painter, drawable, &item);
    bool is_translucent = surface_is_translucent(&item.surface);
    if (!is_translucent && !router_queues(router, queue, style)) {
        style.faces = faces_that_show(router, &item);
        painter_draw_item(router->painter, &item, style);
    } else if (item.surface.alpha > 0 && start_entry(router, drawable, &entry)) {
        return (is_translucent ? add_translucent_surface : add_opaque_surface)(router, queue, &item,
                                                                               entry, style);
    }
    return true;
}

/* ---- Compounds ---- */

static bool is_translucent_part(struct painter *painter, const struct fmt_node *part,
                                enum lod lod) {
    if (part->material == FMT_NONE) {
        return false;
    }
    const struct pose *pose = &painter->view->pose;
    struct shape_mesh mesh;
    struct surface_query query = {.node = part, .lod = lod};
    if (part->kind == FMT_MESH) {
        mesh = shape_mesh(pose, part);
        query.mesh = &mesh;
    }
    struct surface surface;
    surface_find(&surface, &painter->surfaces, pose, &query);
    return surface_is_translucent(&surface);
}

static enum self_overlap overlap_of_compound(struct painter *painter,
                                             const struct walk_frame *frame) {
    const struct fmt_tables *tables = painter->view->tables;
    const struct fmt_instance *parts = tables->instances + frame->node->first;
    bool has_one_material = true;
    for (uint32_t i = 0; i < frame->node->count; i++) {
        const struct fmt_node *part = &tables->nodes[parts[i].child];
        if (is_translucent_part(painter, part, frame->lod)) {
            return OVERLAP_SHOWS_THROUGH;
        }
        has_one_material &= part->material == tables->nodes[parts[0].child].material;
    }
    if (painter->flat) {
        return has_one_material ? OVERLAP_ANY_WINS : OVERLAP_SHOWS_THROUGH; /* to keep the order */
    }
    bool shades_evenly = frame->lod == LOD_OUTLINE || frame->state->hull.half.z == 0;
    return has_one_material && shades_evenly && !frame->state->traits.vertex_colors
               ? OVERLAP_ANY_WINS
               : OVERLAP_NEAREST_WINS;
}

bool router_take_compound(struct router *router, struct queue *queue,
                          const struct walk_frame *frame, struct style style) {
    struct drawable drawable = {DRAWABLE_SHAPE, frame,
                                .clip = frame_to_clip(frame, &router->camera->clip)};
    struct queued entry;
    if (!start_entry(router, &drawable, &entry)) {
        return true;
    }
    entry.overlap = overlap_of_compound(router->painter, frame);
    return queue_add_leaf(queue, entry, &drawable, style);
}
