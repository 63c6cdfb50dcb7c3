#include "compiler/model/model.h"

/* Vertices that may be moved one by one. After so many, a turned part counts as its turned box. */
static const size_t EXACT_VERTICES = 200000000;

struct mesh *model_add_whole(struct heap *heap, struct model *model,
                             const struct model_material *material) {
    struct model_part part = {(uint32_t)model->meshes.count, FMT_NONE, mat4_identity()};
    if (material != NULL) {
        part.material = (uint32_t)model->materials.count;
        HEAP_PUSH(heap, &model->materials, *material);
    }
    HEAP_PUSH(heap, &model->meshes, (struct mesh){0});
    HEAP_PUSH(heap, &model->parts, part);
    return &model->meshes.items[part.mesh];
}

bool model_same_matrix(const mat4 *a, const mat4 *b) {
    bool same = true;
    for (int i = 0; i < 3; i++) {
        vec4 off = vec4_add_scaled(a->row[i], -1, b->row[i]);
        same &= off.x == 0 && off.y == 0 && off.z == 0 && off.w == 0;
    }
    return same;
}

static struct extent moved_box(struct extent box, const mat4 *matrix) {
    struct extent moved = EXTENT_EMPTY;
    for (int corner = 0; corner < 8; corner++) {
        extent_add(&moved, mat4_point(matrix, (vec3){(corner & 1 ? box.high : box.low).x,
                                                     (corner & 2 ? box.high : box.low).y,
                                                     (corner & 4 ? box.high : box.low).z}));
    }
    return moved;
}

static struct extent moved_vertices(const struct mesh *mesh, const mat4 *matrix) {
    struct extent moved = EXTENT_EMPTY;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        vec3 position = vec3_add(mesh->origin, vec3_from_floats(mesh->positions.items[i].v));
        extent_add(&moved, vec4_xyz(mat4_apply(matrix, position)));
    }
    return moved;
}

static bool keeps_boxes_tight(const mat4 *matrix) {
    bool tight = true;
    for (int i = 0; i < 3; i++) {
        tight &= (matrix->row[i].x != 0) + (matrix->row[i].y != 0) + (matrix->row[i].z != 0) <= 1;
    }
    return tight;
}

struct extent model_extent(struct heap *heap, const struct model *model) {
    struct extent *boxes = heap_resize(heap, NULL, model->meshes.count, sizeof *boxes);
    for (size_t i = 0; i < model->meshes.count; i++) {
        boxes[i] = mesh_extent(&model->meshes.items[i]);
    }
    struct extent whole = EXTENT_EMPTY;
    size_t moved = 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_part *part = &model->parts.items[i];
        const struct mesh *mesh = &model->meshes.items[part->mesh];
        if (mesh->positions.count == 0) {
            continue;
        }
        bool by_box = keeps_boxes_tight(&part->matrix) || moved > EXACT_VERTICES;
        moved += by_box ? 0 : mesh->positions.count;
        whole = extent_join(whole, by_box ? moved_box(boxes[part->mesh], &part->matrix)
                                          : moved_vertices(mesh, &part->matrix));
    }
    heap_free(boxes);
    return whole;
}

void model_discard(struct model *model) {
    for (size_t i = 0; i < model->meshes.count; i++) {
        mesh_discard(&model->meshes.items[i]);
    }
    HEAP_DISCARD(&model->meshes);
    HEAP_DISCARD(&model->materials);
    HEAP_DISCARD(&model->parts);
}
