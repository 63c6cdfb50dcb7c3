#include "runtime/math/cpu.h"
#include "runtime/ray/traversal.h"

#include <stdlib.h>

bool ray_scratch_init(struct ray_scratch *scratch, const struct fmt_file *file) {
    *scratch = (struct ray_scratch){
        .levels = reallocarray(NULL, (size_t)file->depth + 1, sizeof *scratch->levels),
        .frames = reallocarray(NULL, file->depth, sizeof *scratch->frames),
        .path = reallocarray(NULL, (size_t)file->depth + TRUNK_STEPS, sizeof *scratch->path),
        .nearest_path = reallocarray(NULL, file->depth, sizeof *scratch->nearest_path),
        .candidates =
            reallocarray(NULL, file->tables.instances_count, sizeof *scratch->candidates)};
    scratch->has_avx2 = cpu_has_avx2();
    return scratch->levels != NULL && scratch->frames != NULL && scratch->path != NULL &&
           scratch->nearest_path != NULL && scratch->candidates != NULL;
}

void ray_scratch_free(struct ray_scratch *scratch) {
    free(scratch->levels);
    free(scratch->frames);
    free(scratch->path);
    free(scratch->nearest_path);
    free(scratch->candidates);
}

static inline scene_status search(struct traversal *traversal, const struct pose *pose,
                                  const struct ray_query *query, struct ray_scratch *scratch,
                                  enum goal goal) {
    traversal->pose = pose;
    traversal->query = query;
    traversal->scratch = scratch;
    traversal->goal = goal;
    (scratch->has_avx2 ? traverse_avx2 : traverse)(traversal);
    return traversal->status;
}

const struct walk_frame *ray_frame(const struct pose *pose, const struct ray_query *query,
                                   struct ray_scratch *scratch, const struct ray_hit *hit) {
    return place_frames(pose, query->facing, scratch->frames, hit->path, 0, hit->depth);
}

scene_status ray_nearest(const struct pose *pose, const struct ray_query *query,
                         struct ray_scratch *scratch, struct ray_hit *hit) {
    struct traversal traversal;
    traversal.nearest = hit;
    if (search(&traversal, pose, query, scratch, FIND_NEAREST) != SCENE_OK || !traversal.found) {
        hit->path = NULL;
        hit->frame = NULL;
    } else if (!query->frameless) {
        hit->frame = ray_frame(pose, query, scratch, hit);
    }
    return traversal.status;
}

scene_status ray_any(const struct pose *pose, const struct ray_query *query,
                     struct ray_scratch *scratch, bool *found) {
    struct traversal traversal;
    search(&traversal, pose, query, scratch, FIND_ANY);
    *found = traversal.found;
    return traversal.status;
}

scene_status ray_all(const struct pose *pose, const struct ray_query *query,
                     struct ray_scratch *scratch, ray_visitor *visitor) {
    struct traversal traversal;
    traversal.visitor = visitor;
    if (!query->counts_steps && pose_root(pose)->visits > (double)query->max_nodes &&
        search(&traversal, pose, query, scratch, COUNT_NODES) != SCENE_OK) {
        return SCENE_ERROR_NODES;
    }
    return search(&traversal, pose, query, scratch, FIND_ALL);
}
