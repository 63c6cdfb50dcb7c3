/* Lists the leaves of the expanded tree, with their paths. */
#include "runtime/view.h"

#include <string.h>

/* A scene_leaf cannot grow, since programs are built against its size. */
struct visited_leaf {
    scene_leaf leaf; /* first, so that it leads to the rest */
    const struct fmt_tables *tables;
    const struct walk_frame *frame;
};

scene_place scene_leaf_place(const scene_leaf *leaf) {
    const struct visited_leaf *visited = (const struct visited_leaf *)leaf;
    return walk_place(visited->tables, visited->frame);
}

double scene_leaf_opacity(const scene_leaf *leaf) {
    return ((const struct visited_leaf *)leaf)->frame->opacity;
}

static scene_leaf describe(const scene_view *view, const struct walk_frame *frame) {
    uint32_t node = view->tables->instances[frame->instance].child;
    scene_leaf leaf = {.path = view->path.items,
                       .element = view->tables->strings + frame->node->name,
                       .kind = fmt_node_kind_names[fmt_shown_kind(view->tables, node)],
                       .color = {frame->color.x, frame->color.y, frame->color.z},
                       .has_color = !frame->state->traits.vertex_colors,
                       .lod = (int)frame->lod};
    memcpy(leaf.matrix, &frame->world, sizeof leaf.matrix);
    return leaf;
}

scene_status scene_visit_leaves(scene_view *view, scene_leaf_visitor *visitor, void *context) {
    struct walk walk = walk_start(&view->pose, view->frames, WALK_ALL);
    while (walk_next(&walk)) {
        struct walk_frame *frame = walk.at;
        if (frame->depth == 0 && frame->state->visits > (double)view->max_nodes) {
            return SCENE_ERROR_NODES;
        }
        if (!view_extend_path(view, frame->depth == 0 ? 0 : frame[-1].path_size, frame->instance)) {
            return SCENE_ERROR_MEMORY;
        }
        frame->path_size = view->path.count;
        if (frame->projective && frame->state->traits.compound) {
            pose_enclose(&view->pose); /* its box decides whether it shows */
        }
        if (walk_is_group(frame)) {
            walk_enter(&walk);
        } else if (check_placement(&view->pose, frame, &view->warnings)) {
            struct visited_leaf visited = {describe(view, frame), view->tables, frame};
            if (!visitor(&visited.leaf, context)) {
                break;
            }
        }
    }
    return SCENE_OK;
}
