#include "tests/support/exercise.h"

#include "runtime/pose/bvh.h"
#include "runtime/pose/shape.h"
#include "runtime/view.h"
#include "tests/support/fixture.h"

#include <assert.h>
#include <string.h>

enum {
    SIDE = 32,
    MAX_NODES = 2000
};

void exercise_repair(void *bytes, size_t size) {
    struct fmt_header header;
    if (size >= sizeof header) {
        memcpy(&header, bytes, sizeof header);
        header.file_size = (uint32_t)size;
        memcpy(bytes, &header, sizeof header);
        header.checksum = fmt_checksum(bytes, size);
        memcpy(bytes, &header, sizeof header);
    }
}

static bool check_leaf(const scene_leaf *leaf, void *context) {
    size_t *letters = context;
    *letters += strlen(leaf->path) + strlen(leaf->element) + strlen(leaf->kind);
    *letters += strlen(scene_leaf_place(leaf).file);
    assert(scene_leaf_opacity(leaf) >= 0 && scene_leaf_opacity(leaf) <= 1);
    assert(leaf->lod >= 1 && leaf->lod <= 3);
    assert(vec3_is_finite(vec3_from_doubles(leaf->color)));
    for (size_t i = 0; i < COUNT_OF(leaf->matrix); i++) {
        assert(isfinite(leaf->matrix[i]));
    }
    return true;
}

/* Reads all that a renderer would. */
static void check_mesh(const struct shape_mesh *mesh) {
    volatile float sum = 0;
    for (uint32_t i = 0; i < mesh->record->vertex_count; i++) {
        sum = sum + mesh->positions[i].v[2] + mesh->morph_positions[i].v[2];
        sum =
            sum + (mesh->normals == NULL ? 0 : mesh->normals[i].v[2] + mesh->morph_normals[i].v[2]);
        sum = sum + (mesh->colors == NULL ? 0 : mesh->colors[i].v[2]);
        sum = sum + (mesh->uvs == NULL ? 0 : mesh->uvs[i].v[1]);
        assert(mesh->alphas == NULL || (mesh->alphas[i] >= 0 && mesh->alphas[i] <= 1));
    }
}

static void check_shape(struct pose *pose, const struct drawable *drawable) {
    const struct fmt_node *node = drawable->frame->node;
    struct shape_material material = shape_material(pose, node, drawable->color);
    assert(material.texture == FMT_NONE || material.texture < pose->tables->textures_count);
    assert(material.extension.wrap[0] < FMT_WRAPS && isfinite(material.reflectance));
    assert(node->kind != FMT_GROUP && !walk_leaf(drawable->frame)->state->traits.part);
    for (uint32_t index = node->kind == FMT_MESH ? node->first : FMT_NONE;
         index != FMT_NONE && deform_mesh(pose, index);
         index = fmt_approximation(pose->tables, index).mesh) {
        struct shape_mesh mesh = shape_mesh_at(pose, index);
        check_mesh(&mesh);
    }
}

static scene_status check_drawable(const struct drawable *drawable, void *context) {
    scene_view *view = context;
    assert(drawable->color.x >= 0 && drawable->color.x <= 1);
    if (drawable->kind == DRAWABLE_DOT) {
        assert(drawable->dot.x >= 0 && drawable->dot.x < SIDE && drawable->dot.y >= 0 &&
               drawable->dot.y < SIDE);
    } else if (drawable->kind == DRAWABLE_SHAPE) {
        check_shape(&view->pose, drawable);
    }
    return SCENE_OK;
}

static void check_hits(scene_view *view, const struct camera *camera, size_t count) {
    double nearest = 0;
    for (size_t i = 0; i < count; i++) {
        const scene_hit *hit = scene_hit_at(view, i);
        assert(nearest <= hit->near && hit->near <= hit->far && hit->far <= 1);
        assert(isfinite(hit->u) && isfinite(hit->v));
        nearest = hit->near;
        const char *path = scene_hit_path(view, i);
        assert(path != NULL && scene_hit_place(view, i).file != NULL);
        view_visit_hit(view, camera, i, check_drawable, view);
    }
}

static void exercise_frame(scene_view *view, double t) {
    struct lights lights;
    size_t count = 0;
    scene_evaluate(view, t);
    scene_visit_leaves(view, check_leaf, &count);
    view_gather_lights(view, view_camera(view), &lights);
    view_visit_drawables(view, view_camera(view), NULL, check_drawable, view);
    view_visit_level_boxes(view, view_camera(view), check_drawable, view);
    vec3 point;
    view_nearest_point(view, SIDE / 3.0, SIDE / 2.0, &point);
    pose_build_bvhs(&view->pose, BVHS_FOR_ALL, NULL);
    scene_pick(view, SIDE / 2, SIDE / 2, &count);
    check_hits(view, view_camera(view), count);
    scene_pick_rectangle(view, 1, 2, SIDE - 3, SIDE - 4, &count);
    check_hits(view, view_camera(view), count);
}

void exercise_file(const scene_file *file) {
    const scene_view_options options = {.width = SIDE, .height = SIDE, .max_nodes = MAX_NODES};
    scene_view *view = NULL;
    if (scene_view_create(file, &options, &view) != SCENE_OK) {
        return;
    }
    exercise_frame(view, 0);
    uint32_t instance = 0;
    while (fmt_is_part(view->tables, view->tables->instances[instance].child)) {
        instance++;
    }
    element_id first = element_of_instance(view->tables, instance);
    struct name_index names;
    if (name_index_init(&names, view->tables)) {
        element_counterpart(&names, first, &names);
    }
    name_index_free(&names);
    element_place(view->tables, first);
    fixture_find(view->tables, element_name(view->tables, first));
    edits_jiggle(&view->edits, first, JIGGLE_BY_FRAME, 0);
    navigate_fit(view, 0, 1);
    navigate_orbit(view, 30, 20);
    navigate_zoom(view, 0.5, 3, 4);
    exercise_frame(view, 7.5);
    scene_view_destroy(view);
}
