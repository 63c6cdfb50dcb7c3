#include "player/render/trace/stage.h"

#include "player/render/cube.h"
#include "player/render/trace/tracer.h"
#include "runtime/pose/bvh.h"
#include "runtime/pose/mesh_bvh.h"

#include <stdlib.h>

static void find_surface(struct stage *stage, const struct fmt_node *node,
                         struct stage_shape *shape) {
    struct surface_query query = {.node = node, .lod = LOD_FULL};
    if (node->kind == FMT_MESH) {
        shape->mesh = shape_mesh(stage->pose, node);
    }
    query.mesh = node->kind == FMT_MESH   ? &shape->mesh
                 : node->kind == FMT_CUBE ? &cube_shape
                                          : NULL;
    surface_find(&shape->surface, &stage->surfaces, stage->pose, &query);
    vec3 under_black = shape->surface.material.color;
    query.inherited = (vec3){1, 1, 1};
    surface_find(&shape->surface, &stage->surfaces, stage->pose, &query);
    shape->inherits = vec3_length(vec3_sub(shape->surface.material.color, under_black)) > 0;
}

static bool find_mipmaps(struct stage *stage, struct stage_shape *shape) {
    uint32_t texture = shape->surface.material.texture;
    bool premultiplied = shape->surface.takes_texture_alpha;
    if (texture == FMT_NONE) {
        return true;
    }
    struct mipmaps *mipmaps = &stage->mipmaps[2 * (size_t)texture + premultiplied];
    shape->mipmaps = mipmaps;
    return mipmaps->count > 0 ||
           mipmaps_make(mipmaps, stage->pose->tables, texture, premultiplied, stage->cancelled);
}

static bool prepare_shapes(struct stage *stage) {
    const struct fmt_tables *tables = stage->pose->tables;
    enum fmt_spelling usual = fmt_usual_spelling(tables->nodes, tables->nodes_count);
    bool ready = true;
    stage->is_opaque = tables->opacities_count == 0;
    for (uint32_t i = 0; ready && i < tables->nodes_count; i++) {
        const struct fmt_node *node = &tables->nodes[i];
        struct stage_shape *shape = &stage->shapes[i];
        if (node->kind != FMT_GROUP && stage->pose->nodes[i].shapes > 0) {
            const struct surface *surface = &shape->surface;
            shape->kind = node->kind;
            find_surface(stage, node, shape);
            bool is_spelt = tables->spellings_count > 0 && node->material != FMT_NONE;
            enum fmt_spelling spelling = is_spelt ? tables->spellings[node->material] : usual;
            shape->mirrors_color =
                spelling == FMT_SPELLING_MS && surface->material.extension.reflectance == FMT_NONE;
            stage->is_opaque &= !surface_is_translucent(surface) && !surface_has_holes(surface);
            ready = find_mipmaps(stage, shape) && !is_cancelled(stage->cancelled);
        }
    }
    return ready;
}

/* The groups of the trunk hold all of the scene, so they are specks only if that is. */
static bool may_have_specks(const struct stage *stage) {
    const scene_view *view = stage->view;
    const struct pose *pose = stage->pose;
    struct hull scene = pose_scene_hull(pose);
    uint32_t large = 0;
    for (uint32_t i = 0; i < pose->tables->nodes_count; i++) {
        large += pose->nodes[i].shapes >= SPECK_LEAST_SHAPES;
    }
    bool is_tiny = pixels_across(&stage->camera.clip, &scene, view->width, view->height) < 4;
    return !view->exact && large > (is_tiny ? 0 : pose->trunk.length);
}

bool stage_init(struct stage *stage, const struct fmt_tables *tables) {
    stage->shapes = calloc(tables->nodes_count, sizeof *stage->shapes);
    stage->mipmaps = calloc(2 * (size_t)tables->textures_count + 1, sizeof *stage->mipmaps);
    stage->mipmaps_count = stage->mipmaps == NULL ? 0 : 2 * (size_t)tables->textures_count;
    return surfaces_init(&stage->surfaces, tables) && stage->shapes != NULL &&
           stage->mipmaps != NULL;
}

scene_status stage_prepare(struct stage *stage, scene_view *view,
                           const struct render_options *options) {
    size_t hits = view->hits.list.count;
    stage->view = view;
    stage->pose = &view->pose;
    stage->camera = *view_camera(view);
    stage->half_pixel = fabs(stage->camera.lens.right - stage->camera.lens.left) / view->width / 2;
    stage->unit = hull_radius_after(&(struct hull){.half = {1, 1, 1}, .radius = 1},
                                    &stage->camera.lens.placement);
    stage->background = vec3_from_doubles(options->background);
    stage->casts_shadows = pose_root(&view->pose)->traits.has_light;
    if (!pose_build_bvhs(&view->pose, BVHS_FOR_ALL, stage->cancelled) ||
        !pose_build_mesh_bvhs(&view->pose, BVHS_FOR_ALL, stage->cancelled) ||
        !prepare_shapes(stage) ||
        !highlight_choose(&stage->highlight, view,
                          options->highlight_count < hits ? options->highlight_count : hits)) {
        return SCENE_ERROR_MEMORY;
    }
    stage->has_specks = may_have_specks(stage);
    scene_status status =
        view_is_flat(view) ? SCENE_OK : view_gather_lights(view, &stage->camera, &stage->lights);
    return status == SCENE_OK ? marks_gather(&stage->marks, view, &stage->camera, &stage->surfaces,
                                             options, stage->cancelled)
                              : status;
}

void stage_free(struct stage *stage) {
    for (size_t i = 0; i < stage->mipmaps_count; i++) {
        free(stage->mipmaps[i].memory);
    }
    free(stage->mipmaps);
    free(stage->shapes);
    surfaces_free(&stage->surfaces);
    marks_free(&stage->marks);
    highlight_free(&stage->highlight);
}

/* Nearly every highlight comes with a faint reflection. A mirror is one that is asked for, or that
 * outweighs the surface's own colour. */
bool tracer_has_more_to_show(const scene_view *view) {
    bool found = false;
    for (uint32_t i = 0; !view_is_flat(view) && i < view->tables->materials_count; i++) {
        const struct fmt_node wearer = {.material = i};
        struct shape_material material = shape_material(&view->pose, &wearer, (vec3){1, 1, 1});
        double faint = material.extension.reflectance == FMT_NONE
                           ? material.parameters[FMT_MATERIAL_DIFFUSE]
                           : 0;
        found |= material.parameters[FMT_MATERIAL_TRANSPARENCY] > 0 || material.reflectance > faint;
    }
    return found;
}
