#include "player/render/trace/snapshot.h"

#include "player/render/cube.h"
#include "player/render/trace/interaction.h"
#include "player/render/trace/tracer.h"
#include "runtime/pose/bvh.h"
#include "runtime/pose/mesh_bvh.h"

#include <stdlib.h>

static void find_surface(struct snapshot *snapshot, const struct fmt_node *node,
                         struct snapshot_shape *shape) {
    struct surface_query query = {.node = node, .lod = LOD_FULL};
    if (node->kind == FMT_MESH) {
        shape->mesh = shape_mesh(snapshot->pose, node);
    }
    query.mesh = node->kind == FMT_MESH   ? &shape->mesh
                 : node->kind == FMT_CUBE ? &cube_shape
                                          : NULL;
    surface_find(&shape->surface, &snapshot->surfaces, snapshot->pose, &query);
    vec3 under_black = shape->surface.material.color;
    query.inherited = (vec3){1, 1, 1};
    surface_find(&shape->surface, &snapshot->surfaces, snapshot->pose, &query);
    shape->inherits = vec3_length(vec3_sub(shape->surface.material.color, under_black)) > 0;
}

static bool find_mipmaps(struct snapshot *snapshot, struct snapshot_shape *shape) {
    uint32_t texture = shape->surface.material.texture;
    bool premultiplied = shape->surface.takes_texture_alpha;
    if (texture == FMT_NONE) {
        return true;
    }
    struct mipmaps *mipmaps = &snapshot->mipmaps[2 * (size_t)texture + premultiplied];
    shape->mipmaps = mipmaps;
    return mipmaps->count > 0 || mipmaps_make(mipmaps, snapshot->pose->tables, texture,
                                              premultiplied, snapshot->cancelled);
}

static bool prepare_shapes(struct snapshot *snapshot) {
    const struct fmt_tables *tables = snapshot->pose->tables;
    enum fmt_spelling usual = fmt_usual_spelling(tables->nodes, tables->nodes_count);
    bool ready = true;
    snapshot->is_opaque = tables->opacities_count == 0;
    for (uint32_t i = 0; ready && i < tables->nodes_count; i++) {
        const struct fmt_node *node = &tables->nodes[i];
        struct snapshot_shape *shape = &snapshot->shapes[i];
        if (node->kind != FMT_GROUP && snapshot->pose->nodes[i].shapes > 0) {
            const struct surface *surface = &shape->surface;
            shape->kind = node->kind;
            find_surface(snapshot, node, shape);
            bool is_spelt = tables->spellings_count > 0 && node->material != FMT_NONE;
            enum fmt_spelling spelling = is_spelt ? tables->spellings[node->material] : usual;
            shape->mirrors_color =
                spelling == FMT_SPELLING_MS && surface->material.extension.reflectance == FMT_NONE;
            snapshot->is_opaque &= !surface_is_translucent(surface) && !surface_has_holes(surface);
            ready = find_mipmaps(snapshot, shape) && !is_cancelled(snapshot->cancelled);
        }
    }
    return ready;
}

/* The groups of the trunk hold all of the scene, so they are specks only if that is. */
static bool may_have_specks(const struct snapshot *snapshot) {
    const scene_view *view = snapshot->view;
    const struct pose *pose = snapshot->pose;
    struct hull scene = pose_scene_hull(pose);
    uint32_t large = 0;
    for (uint32_t i = 0; i < pose->tables->nodes_count; i++) {
        large += pose->nodes[i].shapes >= SPECK_LEAST_SHAPES;
    }
    bool is_tiny = pixels_across(&snapshot->camera.clip, &scene, view->width, view->height) < 4;
    return !view->exact && large > (is_tiny ? 0 : pose->trunk.length);
}

static struct plain_ball plain_ball_at(const struct snapshot *snapshot, const struct ray_hit *hit) {
    const struct pose *pose = snapshot->pose;
    uint32_t instance = hit->path[hit->depth];
    const struct snapshot_shape *shape = snapshot_shape_of(snapshot, instance);
    if (!pose->instances[instance].has_geometry || pose->balls[instance].w < 0 ||
        shape->surface.alpha < 1 || surface_is_unlit(&shape->surface) ||
        hit_opacity(pose, hit) < 1) {
        return (struct plain_ball){.shape = NULL};
    }
    vec3 color = shape->surface.material.color;
    return (struct plain_ball){
        shape->inherits ? color_multiply(color, hit_color(pose, hit)) : color, shape};
}

/* A stream knows nothing of specks. False when memory runs out. */
static bool prepare_streams(struct snapshot *snapshot) {
    const struct pose *pose = snapshot->pose;
    const struct stream_target *target = &snapshot->streamed;
    snapshot->streamed = snapshot->has_specks ? (struct stream_target){0} : stream_target_of(pose);
    snapshot->balls.count = 0;
    if (target->nodes == NULL || target->mesh != NULL || !pose->trunk.is_identity) {
        return true;
    }
    const struct fmt_node *group =
        &pose->tables->nodes[pose->tables->instances[target->instance].child];
    if (!ARRAY_RESERVE(&snapshot->balls, group->count)) {
        return false;
    }
    uint32_t path[TRUNK_STEPS + 1];
    const struct ray_hit hit = {.path = path, .depth = pose->trunk.length};
    memcpy(path, pose->trunk.path, sizeof pose->trunk.path);
    snapshot->first_ball = group->first;
    for (uint32_t i = 0; i < group->count; i++) {
        path[hit.depth] = group->first + i;
        snapshot->balls.items[snapshot->balls.count++] = plain_ball_at(snapshot, &hit);
    }
    return true;
}

bool snapshot_init(struct snapshot *snapshot, const struct fmt_tables *tables) {
    snapshot->shapes = calloc(tables->nodes_count, sizeof *snapshot->shapes);
    snapshot->mipmaps = calloc(2 * (size_t)tables->textures_count + 1, sizeof *snapshot->mipmaps);
    snapshot->mipmaps_count = snapshot->mipmaps == NULL ? 0 : 2 * (size_t)tables->textures_count;
    return surfaces_init(&snapshot->surfaces, tables) && snapshot->shapes != NULL &&
           snapshot->mipmaps != NULL;
}

scene_status snapshot_prepare(struct snapshot *snapshot, scene_view *view,
                              const struct render_options *options) {
    size_t hits = view->hits.list.count;
    snapshot->view = view;
    snapshot->pose = &view->pose;
    snapshot->camera = *view_camera(view);
    snapshot->half_pixel =
        fabs(snapshot->camera.lens.right - snapshot->camera.lens.left) / view->width / 2;
    snapshot->unit = hull_radius_after(&(struct hull){.half = {1, 1, 1}, .radius = 1},
                                       &snapshot->camera.lens.placement);
    snapshot->background = vec3_from_doubles(options->background);
    snapshot->casts_shadows = pose_root(&view->pose)->traits.has_light;
    if (!pose_build_bvhs(&view->pose, BVHS_FOR_ALL, snapshot->cancelled) ||
        !pose_build_mesh_bvhs(&view->pose, BVHS_FOR_ALL, snapshot->cancelled) ||
        !prepare_shapes(snapshot) ||
        !highlight_choose(&snapshot->highlight, view,
                          options->highlight_count < hits ? options->highlight_count : hits)) {
        return SCENE_ERROR_MEMORY;
    }
    snapshot->has_specks = may_have_specks(snapshot);
    if (!prepare_streams(snapshot)) {
        return SCENE_ERROR_MEMORY;
    }
    scene_status status = view_gather_lights(view, &snapshot->camera, &snapshot->lights);
    return status == SCENE_OK ? marks_gather(&snapshot->marks, view, &snapshot->camera,
                                             &snapshot->surfaces, options, snapshot->cancelled)
                              : status;
}

void snapshot_free(struct snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->mipmaps_count; i++) {
        free(snapshot->mipmaps[i].memory);
    }
    free(snapshot->mipmaps);
    free(snapshot->shapes);
    free(snapshot->balls.items);
    surfaces_free(&snapshot->surfaces);
    marks_free(&snapshot->marks);
    highlight_free(&snapshot->highlight);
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
