#include "runtime/walk/walk.h"

#include "runtime/math/prefetch.h"

struct walk walk_start(const struct pose *pose, struct walk_frame *frames,
                       enum walk_filter filter) {
    return (struct walk){.pose = pose, .filter = filter, .frames = frames};
}

static void place_frame(struct walk_frame *frame, const struct walk_frame *parent,
                        const struct pose *pose) {
    if (parent->projective || pose->instances[frame->instance].projective) {
        mat4 local = pose_local(pose, frame->instance);
        frame->world = mat4_mul(&parent->world, &local);
        frame->projective = !mat4_is_affine(&frame->world);
        return;
    }
    for (size_t i = 0; i < 3; i++) {
        frame->world.row[i] =
            vec4_times_affine(parent->world.row[i], pose->top_rows[frame->instance]);
    }
    frame->world.row[3] = parent->world.row[3];
    frame->projective = false;
}

/* A subtree's records lie together, after those of the subtree before it. So a walk drifts through
 * the tables, but jumps about too much for the processor to see that. */
ALWAYS_INLINE void prefetch_ahead(const struct pose *pose, uint32_t instance, uint32_t node) {
    const uint32_t ahead = 24;
    if (instance + ahead < pose->tables->instances_count) {
        __builtin_prefetch(&pose->tables->instances[instance + ahead]);
        prefetch_lines(pose->top_rows[instance + ahead], sizeof *pose->top_rows);
    }
    if (node + ahead < pose->tables->nodes_count) {
        __builtin_prefetch(&pose->tables->nodes[node + ahead]);
        prefetch_lines(&pose->nodes[node + ahead], offsetof(struct pose_node, hull));
    }
}

/* `parent` is NULL for the root. */
static void arrive(struct walk *walk, struct walk_frame *parent, uint32_t instance) {
    static const struct walk_frame world = {
        .world = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}},
        .color = {1, 1, 1},
        .opacity = 1,
        .lod = LOD_FULL};
    const struct pose *pose = walk->pose;
    const struct fmt_instance *record = &pose->tables->instances[instance];
    const struct walk_frame *above = parent == NULL ? &world : parent;
    struct walk_frame *frame = walk->at = parent == NULL ? walk->frames : parent + 1;
    enum lod lod = pose->instances[instance].lod;
    prefetch_ahead(pose, instance, record->child);
    frame->instance = instance;
    frame->depth = parent == NULL ? 0 : parent->depth + 1;
    frame->node = &pose->tables->nodes[record->child];
    frame->state = &pose->nodes[record->child];
    frame->lod = lod < above->lod ? lod : above->lod;
    frame->color =
        pose_color(pose, frame->node->color, pose_color(pose, record->color, above->color));
    frame->opacity =
        pose->tables->opacities_count == 0 ? 1 : above->opacity * pose_opacity(pose, instance);
    place_frame(frame, above, pose);
    if (frame->state->traits.facing && walk->facing != NULL) {
        frame->world = facing_turn(walk->facing, &frame->world);
        frame->projective = !mat4_is_affine(&frame->world);
    }
}

static bool is_wanted(const struct walk *walk, uint32_t instance) {
    const struct pose *pose = walk->pose;
    const struct pose_node *child = &pose->nodes[pose->tables->instances[instance].child];
    return pose->instances[instance].lod != LOD_NONE &&
           (walk->filter == WALK_ALL || child->traits.lit);
}

/* What `next` is for the parent's next child to appear, or its `end`. */
static uint32_t find_child(const struct walk *walk, const struct walk_frame *parent) {
    uint32_t next = parent->next;
    if (parent->chosen != NULL) {
        return next;
    }
    if (walk->filter == WALK_GEOMETRY) {
        while (next < parent->end && !walk->pose->instances[next].has_geometry) {
            next++;
        }
    } else {
        while (next < parent->end && !is_wanted(walk, next)) {
            next++;
        }
    }
    return next;
}

bool walk_next_child(struct walk *walk) {
    struct walk_frame *parent = &walk->frames[walk->open - 1];
    uint32_t next = find_child(walk, parent);
    bool found = next < parent->end;
    walk->visits += parent->state->traits.compound ? 0 : next + found - parent->next;
    parent->next = next + found;
    if (found) {
        arrive(walk, parent, parent->chosen == NULL ? next : parent->chosen[next]);
    } else {
        walk->at = parent;
        walk->open--;
    }
    return found;
}

bool walk_next(struct walk *walk) {
    if (walk->at == NULL) {
        uint32_t root = fmt_root_instance(walk->pose->tables);
        arrive(walk, NULL, root);
        walk->visits++;
        return walk->filter == WALK_GEOMETRY ? walk->pose->instances[root].has_geometry
                                             : is_wanted(walk, root);
    }
    while (walk->open > 0) {
        if (walk_next_child(walk)) {
            return true;
        }
    }
    return false;
}

void walk_enter(struct walk *walk) {
    struct walk_frame *frame = walk->at;
    frame->next = frame->node->first;
    frame->end = frame->node->first + frame->node->count;
    frame->chosen = NULL;
    walk->open = frame->depth + 1;
}

void walk_enter_only(struct walk *walk, const uint32_t *instances, uint32_t count) {
    struct walk_frame *frame = walk->at;
    frame->next = 0;
    frame->end = count;
    frame->chosen = instances;
    walk->open = frame->depth + 1;
    walk->visits += frame->state->traits.compound ? 0 : frame->node->count - count;
}

void walk_descend(struct walk *walk, uint32_t instance) {
    arrive(walk, walk->at, instance);
}
