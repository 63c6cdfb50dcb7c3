/* Makes a part of each primitive of each node in the scene. Nodes that hold one mesh in one pose
 * share its primitives. */
#include "compiler/gltf/gltf.h"

#include "compiler/base/names.h"
#include "compiler/gltf/buffers.h"
#include "compiler/gltf/nodes.h"
#include "compiler/gltf/primitives.h"

#include <string.h>

struct scene {
    struct gltf *g;
    ARRAY(struct gltf_primitive) primitives; /* in the order of the model's meshes */
    struct names posed;                      /* a key for each mesh in each pose */
    index_list ends;                         /* of the primitives of each */
    size_t part_count;                       /* with those that draw nothing */
    struct tally spare_corners;
};

/* ---- The scene ---- */

static void open_mesh(struct scene *s, const json_t *primitives, struct gltf_pose pose) {
    struct gltf *g = s->g;
    uint32_t face = 0;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        struct gltf_place place = gltf_required(g, gltf_item(primitives, i));
        struct gltf_primitive primitive;
        if (gltf_open_primitive(g, gltf_object(g, place), pose, &primitive)) {
            primitive.first_face = face;
            face += primitive.mode >= GLTF_TRIANGLES ? primitive.item_count : 0;
            HEAP_PUSH(g->heap, &s->primitives, primitive);
        }
        if (gltf_has_spare_corners(&primitive) && s->spare_corners.count++ == 0) {
            s->spare_corners.first = gltf_locate(g, place).span;
        }
    }
    HEAP_PUSH(g->heap, &s->ends, (uint32_t)s->primitives.count);
}

/* Scaling a node to nothing is how glTF hides it. */
static bool is_hidden(const mat4 *matrix) {
    vec3 sum = {0};
    for (size_t i = 0; i < 3; i++) {
        sum = vec3_add(sum, vec3_abs(vec4_xyz(matrix->row[i])));
    }
    return sum.x + sum.y + sum.z == 0;
}

/* `node` may be NULL. */
static void place_mesh(struct scene *s, uint32_t index, const json_t *node, const mat4 *world) {
    struct gltf *g = s->g;
    const json_t *mesh = gltf_entry(g, "meshes", index);
    const json_t *primitives = gltf_array(g, gltf_required(g, gltf_member(mesh, "primitives")));
    s->part_count += json_array_size(primitives);
    if (s->part_count > LIMIT_MODEL_PARTS) {
        diagnose(g->c, DIAG_LIMIT, g->reader->whole,
                 "this model's nodes use more primitives than the limit of %d", LIMIT_MODEL_PARTS);
        gltf_abandon(g);
    }
    struct gltf_pose pose = {gltf_array(g, gltf_member(node, "weights")),
                             gltf_index(g, gltf_member(node, "skin"), "skins")};
    char *key = heap_format(g->heap, "%u %u %p", index, pose.skin, (const void *)pose.weights);
    uint32_t posed = names_intern(g->heap, &s->posed, key, strlen(key));
    heap_free(key);
    if (posed == s->ends.count) {
        pose.weights =
            pose.weights != NULL ? pose.weights : gltf_array(g, gltf_member(mesh, "weights"));
        open_mesh(s, primitives, pose);
    }
    for (uint32_t i = posed == 0 ? 0 : s->ends.items[posed - 1]; i < s->ends.items[posed]; i++) {
        const struct gltf_primitive *primitive = &s->primitives.items[i];
        struct model_part part = {i, primitive->material->number,
                                  primitive->skin != NULL ? mat4_identity() : *world};
        if (!is_hidden(&part.matrix)) {
            HEAP_PUSH(&g->c->heap, &g->reader->model->parts, part);
        }
    }
}

/* A file with no scene and no nodes is a library of meshes, which are all drawn. */
static void place_meshes(struct scene *s) {
    struct gltf *g = s->g;
    index_list nodes = gltf_scene_nodes(g);
    for (size_t i = 0; i < nodes.count; i++) {
        const json_t *node = g->nodes[nodes.items[i]].object;
        uint32_t mesh = gltf_index(g, gltf_member(node, "mesh"), "meshes");
        if (mesh != FMT_NONE) {
            place_mesh(s, mesh, node, gltf_world(g, nodes.items[i]));
        }
    }
    mat4 identity = mat4_identity();
    bool is_library = gltf_count(g, "scenes") + gltf_count(g, "nodes") == 0;
    for (uint32_t mesh = 0; is_library && mesh < gltf_count(g, "meshes"); mesh++) {
        place_mesh(s, mesh, NULL, &identity);
    }
}

static void read_scene(struct gltf *g) {
    gltf_open(g);
    g->buffers = gltf_table(g, "buffers", sizeof *g->buffers);
    g->accessors = gltf_table(g, "accessors", sizeof *g->accessors);
    g->materials = gltf_table(g, "materials", sizeof *g->materials);
    g->images = gltf_table(g, "images", sizeof *g->images);
    g->nodes = gltf_table(g, "nodes", sizeof *g->nodes);
    g->skins = gltf_table(g, "skins", sizeof *g->skins);
    struct scene s = {.g = g};
    place_meshes(&s);
    struct model *model = g->reader->model;
    for (size_t i = 0; i < s.primitives.count; i++) {
        HEAP_PUSH(&g->c->heap, &model->meshes, (struct mesh){0});
        gltf_build_primitive(g, &s.primitives.items[i], &model->meshes.items[i]);
    }
    diagnose_tally(g->c, DIAG_SHORT_FACE, &s.spare_corners,
                   "a primitive's last corners make no whole triangle or line, and are skipped");
}

/* ---- Memory ---- */

/* Jansson's allocator takes no context. Its scanner carries on past a failed allocation, so the
 * heap's escape is also the only safe way to stop it. */
static _Thread_local struct heap *json_heap;

static void *allocate_json(size_t size) {
    return heap_resize(json_heap, NULL, size, 1);
}

/* Gives 0, or why it was cut short. */
static int try_to_read(struct gltf *g) {
    switch (setjmp(*g->heap->escape)) {
    case 0:
        read_scene(g);
        return 0;
    case GLTF_REFUSED:
        return GLTF_REFUSED;
    case ESCAPE_TOO_MANY_ERRORS:
        return ESCAPE_TOO_MANY_ERRORS;
    default:
        return ESCAPE_OUT_OF_MEMORY;
    }
}

/* Every escape comes here first, so that the reading's own heap is always released. */
bool gltf_read(struct model_reader *reader) {
    jmp_buf escape;
    jmp_buf *outer = reader->c->heap.escape;
    struct heap heap = {.escape = &escape};
    struct gltf g = {.reader = reader, .c = reader->c, .heap = &heap};
    json_malloc_t usual_malloc = NULL;
    json_free_t usual_free = NULL;
    json_get_alloc_funcs(&usual_malloc, &usual_free);
    json_set_alloc_funcs(allocate_json, heap_free);
    json_heap = &heap;
    g.c->heap.escape = &escape;

    int reason = try_to_read(&g);

    g.c->heap.escape = outer;
    json_heap = NULL;
    json_set_alloc_funcs(usual_malloc, usual_free);
    for (size_t i = 0; i < g.files.count; i++) {
        source_discard(g.files.items[i].source);
    }
    heap_release(&heap);
    if (reason != 0 && reason != GLTF_REFUSED) {
        longjmp(*outer, reason);
    }
    return reason == 0;
}
