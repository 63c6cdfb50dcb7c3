/* A tree may be a million nodes deep, so nothing here recurses. */
#include "compiler/gltf/nodes.h"

static const json_t *children_of(struct gltf *g, uint32_t node) {
    return gltf_array(g, gltf_member(g->nodes[node].object, "children"));
}

static uint32_t node_at(struct gltf *g, const json_t *list, size_t i) {
    return gltf_index(g, gltf_required(g, gltf_item(list, i)), "nodes");
}

/* ---- Trees ---- */

static _Noreturn void refuse_cycle(struct gltf *g, uint32_t parent, uint32_t child) {
    const json_t *children = children_of(g, parent);
    size_t i = 0;
    while (node_at(g, children, i) != child) {
        i++;
    }
    gltf_refuse(g, gltf_item(children, i), "makes a cycle: nodes[%u] would contain itself", child);
}

/* Climbs from each node, until it meets a root or an earlier climb. */
static void check_for_cycles(struct gltf *g, size_t count) {
    uint32_t *climb_of = heap_filled(g->heap, count, sizeof *climb_of, 0xFF);
    for (uint32_t start = 0; start < count; start++) {
        uint32_t node = start;
        for (; node != FMT_NONE && climb_of[node] == FMT_NONE; node = g->nodes[node].parent) {
            climb_of[node] = start;
        }
        if (node != FMT_NONE && climb_of[node] == start) {
            refuse_cycle(g, g->nodes[node].parent, node);
        }
    }
}

static void link_nodes(struct gltf *g, size_t count) {
    struct gltf_place repeat = {0}; /* the first that names a node again */
    uint32_t repeater = FMT_NONE;
    for (uint32_t node = 0; node < count; node++) {
        g->nodes[node] = (struct gltf_node){gltf_entry(g, "nodes", node), .parent = FMT_NONE};
    }
    for (uint32_t node = 0; node < count; node++) {
        const json_t *children = children_of(g, node);
        for (size_t i = 0; i < json_array_size(children); i++) {
            uint32_t *parent = &g->nodes[node_at(g, children, i)].parent;
            if (*parent == FMT_NONE) {
                *parent = node;
            } else if (repeater == FMT_NONE) {
                repeat = gltf_item(children, i);
                repeater = node;
            }
        }
    }
    check_for_cycles(g, count);
    if (repeater != FMT_NONE) {
        uint32_t child = node_at(g, repeat.owner, repeat.index);
        for (uint32_t node = repeater; node != FMT_NONE; node = g->nodes[node].parent) {
            if (node == child) {
                refuse_cycle(g, repeater, child);
            }
        }
        gltf_refuse(g, repeat, "names nodes[%u], which is already a child of nodes[%u]", child,
                    g->nodes[child].parent);
    }
}

/* Adds a tree, in preorder. Some exporters name every node as a root; each is still drawn once. */
static void list_tree(struct gltf *g, uint32_t root, index_list *listed) {
    index_list waiting = {0};
    HEAP_PUSH(g->heap, &waiting, root);
    while (waiting.count > 0) {
        uint32_t node = waiting.items[--waiting.count];
        if (!g->nodes[node].is_listed) {
            g->nodes[node].is_listed = true;
            HEAP_PUSH(g->heap, listed, node);
            const json_t *children = children_of(g, node);
            for (size_t i = json_array_size(children); i-- > 0;) {
                HEAP_PUSH(g->heap, &waiting, node_at(g, children, i));
            }
        }
    }
    HEAP_DISCARD(&waiting);
}

/* With no default, the first scene stands in; with no scene, every tree. */
index_list gltf_scene_nodes(struct gltf *g) {
    size_t count = gltf_count(g, "nodes");
    link_nodes(g, count);
    uint32_t scene = gltf_index(g, gltf_member(g->root, "scene"), "scenes");
    scene = scene == FMT_NONE && gltf_count(g, "scenes") > 0 ? 0 : scene;
    const json_t *roots = gltf_array(g, gltf_member(gltf_entry(g, "scenes", scene), "nodes"));
    index_list listed = {0};
    for (size_t i = 0; i < json_array_size(roots); i++) {
        list_tree(g, node_at(g, roots, i), &listed);
    }
    for (uint32_t node = 0; scene == FMT_NONE && node < count; node++) {
        if (g->nodes[node].parent == FMT_NONE) {
            list_tree(g, node, &listed);
        }
    }
    return listed;
}

/* ---- Transforms ---- */

mat4 gltf_matrix_of(const double columns[16]) {
    return mat4_from_axes(vec3_from_doubles(columns), vec3_from_doubles(columns + 4),
                          vec3_from_doubles(columns + 8), vec3_from_doubles(columns + 12));
}

/* Turns by a quaternion (x, y, z, w) of any length. */
static vec3 turn(const double quaternion[4], vec3 v) {
    vec3 axis = vec3_from_doubles(quaternion);
    double norm = vec3_dot(axis, axis) + quaternion[3] * quaternion[3];
    vec3 change = vec3_cross(axis, vec3_add_scaled(vec3_cross(axis, v), quaternion[3], v));
    return norm == 0 ? v : vec3_add_scaled(v, 2 / norm, change);
}

static mat4 local_matrix(struct gltf *g, const json_t *node) {
    double columns[16];
    if (gltf_numbers(g, gltf_member(node, "matrix"), columns, COUNT_OF(columns))) {
        return gltf_matrix_of(columns);
    }
    double translation[3] = {0, 0, 0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    gltf_numbers(g, gltf_member(node, "translation"), translation, COUNT_OF(translation));
    gltf_numbers(g, gltf_member(node, "rotation"), rotation, COUNT_OF(rotation));
    gltf_numbers(g, gltf_member(node, "scale"), scale, COUNT_OF(scale));
    return mat4_from_axes(turn(rotation, (vec3){scale[0], 0, 0}),
                          turn(rotation, (vec3){0, scale[1], 0}),
                          turn(rotation, (vec3){0, 0, scale[2]}), vec3_from_doubles(translation));
}

static void place_node(struct gltf *g, uint32_t index) {
    struct gltf_node *node = &g->nodes[index];
    mat4 local = local_matrix(g, node->object);
    node->world =
        node->parent == FMT_NONE ? local : mat4_mul(&g->nodes[node->parent].world, &local);
    node->is_placed = true;
    for (size_t i = 0; i < COUNT_OF(local.row); i++) {
        vec4 row = node->world.row[i];
        if (!polygons_can_hold(fabs(row.x) + fabs(row.y) + fabs(row.z) + fabs(row.w))) {
            gltf_refuse(g, gltf_item(json_object_get(g->root, "nodes"), index),
                        "has a transform too large for a mesh, whose numbers reach %g",
                        LIMIT_COORDINATE);
        }
    }
}

const mat4 *gltf_world(struct gltf *g, uint32_t node) {
    index_list unplaced = {0};
    for (uint32_t at = node; at != FMT_NONE && !g->nodes[at].is_placed; at = g->nodes[at].parent) {
        HEAP_PUSH(g->heap, &unplaced, at);
    }
    while (unplaced.count > 0) {
        place_node(g, unplaced.items[--unplaced.count]);
    }
    HEAP_DISCARD(&unplaced);
    return &g->nodes[node].world;
}
