/* The tests are written so that a NaN passes: a box of unknown size is never culled. */
#include "runtime/walk/beam.h"

#include <stdlib.h>

/* Positive only if the box is wholly outside one of the four sides. */
static inline double clearance(const struct beam *beam, vec3 center, vec3 half) {
    const beam_pair *sides = beam->sides;
    const beam_pair *slopes = beam->slopes;
    beam_pair offset = sides[0] * center.x + sides[1] * center.y + sides[2] * center.z + sides[3];
    beam_pair reach = slopes[0] * half.x + slopes[1] * half.y + slopes[2] * half.z;
    beam_pair gap = (beam_pair){fabs(offset[0]), fabs(offset[1])} - reach;
    return max_of(gap[0], gap[1]) - vec4_at(beam->radius, center);
}

static inline vec3 in_lane(const float rows[3][BVH_LANES], size_t lane) {
    return (vec3){rows[0][lane], rows[1][lane], rows[2][lane]};
}

/* Writes the references whose boxes the beam may meet, and returns how many. */
static size_t open_node(const struct beam *beam, const struct bvh_node *node,
                        uint32_t *references) {
    size_t count = 0;
    for (size_t lane = 0; lane < BVH_LANES; lane++) {
        struct box box = {in_lane(node->bounds[0], lane), in_lane(node->bounds[1], lane)};
        if (node->references[lane] != FMT_NONE &&
            !(clearance(beam, box_center(&box), box_half(&box)) > 0)) {
            references[count++] = node->references[lane];
        }
    }
    return count;
}

static inline bool meets_hull(const struct beam *beam, const struct compact_hull *hull) {
    return !(clearance(beam, vec3_from_floats(hull->center), vec3_from_floats(hull->half)) > 0);
}

static size_t scan_children(const struct beam *beam, const struct pose *pose,
                            const struct fmt_node *group, uint32_t *restrict instances) {
    size_t count = 0;
    for (uint32_t i = group->first, end = group->first + group->count; i < end; i++) {
        if (pose->instances[i].has_geometry && meets_hull(beam, &pose->hulls[i])) {
            instances[count++] = i;
        }
    }
    return count;
}

/* Starts a list with the root, and replaces each node in it by those of its lanes that the beam
 * meets, until only instances are left. It gives up once there are more than `most`. */
static size_t search_bvh(const struct beam *beam, const struct pose *pose, uint32_t root,
                         size_t most, uint32_t *list, uint64_t *box_tests) {
    size_t count = 1;
    list[0] = root;
    for (size_t i = 0; i < count && count <= most;) {
        if ((list[i] & BVH_INNER) == 0) { /* its box in the node is a little larger */
            if (meets_hull(beam, &pose->hulls[list[i]])) {
                i++;
            } else {
                list[i] = list[--count];
            }
            continue;
        }
        const struct bvh_node *node = pose_bvh_node(pose, list[i]);
        list[i] = list[--count];
        count += open_node(beam, node, list + count);
        *box_tests += BVH_LANES;
    }
    return count;
}

static int compare_instances(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

size_t beam_find_children(const struct beam *beam, const struct pose *pose, uint32_t group,
                          uint32_t *instances, uint64_t *box_tests) {
    const struct fmt_node *node = &pose->tables->nodes[group];
    uint32_t root = pose_bvh_root(pose, &pose->nodes[group]);
    if (root != FMT_NONE && node->count > 4 * BVH_LANES) {
        size_t most = node->count / 16 + 8; /* a scan is quicker than finding and sorting more */
        size_t count = search_bvh(beam, pose, root, most, instances, box_tests);
        if (count <= most) {
            qsort(instances, count, sizeof *instances, compare_instances);
            return count;
        }
    }
    *box_tests += node->count;
    return scan_children(beam, pose, node, instances);
}
