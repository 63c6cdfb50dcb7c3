#include "player/render/gl/paint/facets.h"

#include "player/render/cube.h"

#include <stdlib.h>
#include <string.h>

/* One copy of a polyhedron. */
struct placing {
    const struct brush *brush;
    const struct lighting *lighting;
    const struct shape_material *material;
    vec3 cofactors[3]; /* the world's image of a normal along each axis */
    double volume;     /* the matrix's determinant */
};

void facets_free(struct facets *facets) {
    for (size_t i = 0; i < facets->forms.count; i++) {
        free(facets->forms.items[i]);
    }
    free(facets->forms.items);
}

/* NULL when memory runs out. */
static const struct polyhedron *find_form(struct facets *facets, const struct fmt_tables *tables,
                                          const struct draw_item *item) {
    bool is_cube = item_kind(item) == FMT_CUBE;
    size_t index = is_cube ? 0 : 1 + (size_t)item->mesh.index;
    while (facets->forms.count <= index) {
        if (!ARRAY_PUSH(&facets->forms, NULL)) {
            return NULL;
        }
    }
    void **form = &facets->forms.items[index];
    if (*form == NULL) {
        *form = is_cube ? polyhedron_make(&cube_tables, cube_tables.meshes)
                        : polyhedron_make(tables, item->mesh.record);
    }
    return *form;
}

static vec3 turn_normal(const struct placing *placing, vec3 normal) {
    const vec3 *images = placing->cofactors;
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(images[0], normal.x), normal.y, images[1]),
                           normal.z, images[2]);
}

/* `side` is the plane's value at the viewer; `point` is on the facet. */
static uint32_t shade_facet(const struct placing *placing, const struct facet *facet, double side,
                            vec3 point) {
    const struct brush *brush = placing->brush;
    vec3 normal = turn_normal(placing, vec4_xyz(facet->plane));
    normal = vec3_scale(normal, copysign(1 / vec3_length(normal), side));
    if (facet->has_normal) {
        normal = orient_normal(vec3_unit(turn_normal(placing, facet->normal)), normal);
    }
    vec3 color = placing->material->color;
    if (facet->color != FMT_NONE) {
        const float *own = brush->view->tables->vectors[facet->color].v;
        color = color_multiply(color, color_clamp(vec3_from_floats(own)));
    }
    vec3 shade = lighting_shade_matt(placing->lighting, placing->material, color, point, normal);
    return paint_color(shade, brush->style);
}

/* The viewer, as a homogeneous point of the shape's own frame, times the determinant. */
static vec4 own_viewer(const struct placing *placing) {
    vec3 way =
        lighting_to_viewer(placing->lighting, mat4_origin(&placing->brush->drawable->frame->world));
    return (vec4){vec3_dot(placing->cofactors[0], way), vec3_dot(placing->cofactors[1], way),
                  vec3_dot(placing->cofactors[2], way),
                  placing->lighting->perspective ? placing->volume : 0};
}

/* A polyhedron's points on the screen. */
struct projected {
    struct batch_vertex vertices[POLYHEDRON_POINTS];
    bool needs_clipping;
};

/* The triangles that show. Those of one face share their vertices, which spares the driver. */
struct triangle_list {
    struct batch_vertex vertices[3 * POLYHEDRON_TRIANGLES];
    uint32_t indices[3 * POLYHEDRON_TRIANGLES];
    uint32_t vertex_count, index_count;
    uint32_t face_points;                 /* a bit for each that the face at hand has listed */
    uint8_t vertex_of[POLYHEDRON_POINTS]; /* for those */
};

static inline void list_facet(struct triangle_list *list, const struct projected *points,
                              const uint8_t corners[3], uint32_t color) {
    for (size_t i = 0; i < 3; i++) {
        uint8_t point = corners[i];
        if ((list->face_points >> point & 1) == 0) {
            list->face_points |= 1U << point;
            list->vertex_of[point] = (uint8_t)list->vertex_count;
            list->vertices[list->vertex_count] = points->vertices[point];
            list->vertices[list->vertex_count++].color = color;
        }
        list->indices[list->index_count++] = list->vertex_of[point];
    }
}

static void paint_clipped(const struct brush *brush, const struct polyhedron *form,
                          const uint8_t corners[3], uint32_t color) {
    vec4 clip[3];
    for (size_t i = 0; i < 3; i++) {
        clip[i] = mat4_apply(&brush->clip, form->points[corners[i]]);
    }
    batch_add_clipped(brush->batch, clip, (uint32_t[]){color, color, color});
}

static void paint_form(const struct placing *placing, const struct polyhedron *form, vec3 middle) {
    struct projected points;
    points.needs_clipping = false;
    bool hides_back = form->convex;
    for (uint32_t i = 0; i < form->point_count; i++) {
        vec4 clip = mat4_apply(&placing->brush->clip, form->points[i]);
        points.vertices[i] = batch_vertex_at(clip, 0);
        points.needs_clipping |= !clip_contains(clip);
        hides_back &= clip.z > 0 && clip.z < clip.w; /* else the near plane may cut it open */
    }
    vec4 viewer = own_viewer(placing);
    struct triangle_list list;
    list.vertex_count = list.index_count = list.face_points = 0;
    bool shows = false;
    uint32_t color = 0;
    for (const struct facet *facet = form->facets; facet < form->facets + form->facet_count;
         facet++) {
        if (!facet->as_before) {
            double side =
                vec3_dot(vec4_xyz(facet->plane), vec4_xyz(viewer)) + facet->plane.w * viewer.w;
            shows = !hides_back || side * placing->volume >= 0;
            color = shows ? shade_facet(placing, facet, side, middle) : 0;
            list.face_points = 0;
        }
        if (shows && points.needs_clipping) {
            paint_clipped(placing->brush, form, facet->corners, color);
        } else if (shows) {
            list_facet(&list, &points, facet->corners, color);
        }
    }
    if (list.index_count > 0) {
        memcpy(batch_add_triangles(placing->brush->batch, list.vertex_count, list.indices,
                                   list.index_count),
               list.vertices, list.vertex_count * sizeof *list.vertices);
    }
}

static bool is_plain(const struct surface *surface) {
    return surface->material.texture == FMT_NONE &&
           surface->material.parameters[FMT_MATERIAL_SPECULAR] == 0 &&
           surface->alpha_mode == ALPHA_UNIFORM && !surface_is_translucent(surface) &&
           !surface_is_unlit(surface);
}

const struct polyhedron *facets_find(struct facets *facets, const struct fmt_tables *tables,
                                     const struct draw_item *item,
                                     const struct lighting *lighting) {
    const struct walk_frame *frame = item->drawable->frame;
    const struct shape_material *material = &item->surface.material;
    if (frame->node->kind == FMT_SPHERE || frame->projective || item->mesh.deforms ||
        !is_plain(&item->surface)) {
        return NULL;
    }
    const struct polyhedron *form = find_form(facets, tables, item);
    bool suits = form != NULL && form->facet_count > 0 &&
                 lighting_is_even(lighting, material, &frame->state->hull, &frame->world);
    return suits ? form : NULL;
}

void facets_paint(const struct polyhedron *form, const struct brush *brush,
                  const struct lighting *lighting, const struct surface *surface) {
    const struct walk_frame *frame = brush->drawable->frame;
    vec3 x = mat4_direction(&frame->world, (vec3){1, 0, 0});
    vec3 y = mat4_direction(&frame->world, (vec3){0, 1, 0});
    vec3 z = mat4_direction(&frame->world, (vec3){0, 0, 1});
    struct placing placing = {brush,
                              lighting,
                              &surface->material,
                              {vec3_cross(y, z), vec3_cross(z, x), vec3_cross(x, y)},
                              vec3_dot(vec3_cross(x, y), z)};
    paint_form(&placing, form, vec4_xyz(mat4_apply(&frame->world, frame->state->hull.center)));
}
