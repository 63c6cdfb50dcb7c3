#include "runtime/walk/walk.h"

struct walk walk_start(const struct pose *pose, struct walk_frame *frames,
                       enum walk_filter filter) {
    return (struct walk){.pose = pose, .filter = filter, .frames = frames};
}

static void place_frame(struct walk_frame *frame, const struct walk_frame *parent,
                        const struct pose *pose) {
    if (parent->projective || pose->marks[frame->instance].projective) {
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

/* `parent` is NULL for the root. */
static void arrive(struct walk *walk, struct walk_frame *parent, uint32_t instance) {
    static const struct walk_frame world = {
        .world = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}},
        .color = {1, 1, 1},
        .lod = LOD_FULL};
    const struct pose *pose = walk->pose;
    const struct fmt_instance *record = &pose->tables->instances[instance];
    const struct walk_frame *above = parent == NULL ? &world : parent;
    struct walk_frame *frame = walk->at = parent == NULL ? walk->frames : parent + 1;
    enum lod lod = pose->marks[instance].lod;
    frame->instance = instance;
    frame->depth = parent == NULL ? 0 : parent->depth + 1;
    frame->node = &pose->tables->nodes[record->child];
    frame->state = &pose->nodes[record->child];
    frame->lod = lod < above->lod ? lod : above->lod;
    frame->color =
        pose_color(pose, frame->node->color, pose_color(pose, record->color, above->color));
    frame->sifts = false;
    place_frame(frame, above, pose);
}

static bool is_wanted(const struct walk *walk, uint32_t instance) {
    const struct pose *pose = walk->pose;
    const struct pose_node *child = &pose->nodes[pose->tables->instances[instance].child];
    return pose->marks[instance].lod != LOD_NONE && (walk->filter == WALK_ALL || child->traits.lit);
}

static bool may_show(const struct pose *pose, const struct walk_frame *parent, uint32_t instance) {
    const struct pose_span *span = &pose->spans[instance];
    return pose->marks[instance].has_geometry &&
           (!parent->sifts || sieve_passes(&parent->sieve, vec3_from_floats(span->center),
                                           vec3_from_floats(span->half)));
}

/* The parent's next child to appear, or its end. */
static uint32_t find_child(const struct walk *walk, const struct walk_frame *parent) {
    uint32_t instance = parent->next;
    if (walk->filter == WALK_GEOMETRY) {
        while (instance < parent->end && !may_show(walk->pose, parent, instance)) {
            instance++;
        }
    } else {
        while (instance < parent->end && !is_wanted(walk, instance)) {
            instance++;
        }
    }
    return instance;
}

bool walk_next_child(struct walk *walk) {
    struct walk_frame *parent = &walk->frames[walk->open - 1];
    uint32_t instance = find_child(walk, parent);
    bool found = instance < parent->end;
    walk->visits += instance + found - parent->next;
    parent->next = instance + found;
    if (found) {
        arrive(walk, parent, instance);
    } else {
        walk->at = parent;
        walk->open--;
    }
    return found;
}

bool walk_next(struct walk *walk) {
    if (walk->at == NULL) {
        arrive(walk, NULL, fmt_root_instance(walk->pose->tables));
        walk->visits++;
        const struct pose_node *root = walk->at->state;
        return walk->at->lod != LOD_NONE &&
               (walk->filter == WALK_ALL ||
                (walk->filter == WALK_LIGHTS ? root->traits.lit : root->shapes > 0));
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
    walk->open = frame->depth + 1;
}

void walk_descend(struct walk *walk, uint32_t instance) {
    arrive(walk, walk->at, instance);
}
