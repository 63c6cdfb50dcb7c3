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

/* Whether the box may lie between the ends. It also gives the least t within the box. */
static inline bool is_in_range(const struct beam *beam, vec3 center, vec3 half, double *entry) {
    double middle = vec4_at(beam->along, center);
    double reach = vec3_dot(vec3_abs(vec4_xyz(beam->along)), half);
    *entry = middle - reach;
    return !(middle - reach > beam->t_max || middle + reach < beam->t_min);
}

static inline vec3 in_lane(const float rows[3][BVH_LANES], size_t lane) {
    return (vec3){rows[0][lane], rows[1][lane], rows[2][lane]};
}

size_t beam_open_node(const struct beam *beam, const struct bvh_node *node, uint32_t *references) {
    double clearances[BVH_LANES];
    for (size_t lane = 0; lane < BVH_LANES; lane++) {
        clearances[lane] = clearance(beam, in_lane(node->center, lane), in_lane(node->half, lane));
    }
    double entries[BVH_LANES];
    size_t count = 0;
    for (size_t lane = 0; lane < BVH_LANES; lane++) {
        double entry = 0;
        if (clearances[lane] > 0 || node->references[lane] == FMT_NONE ||
            !is_in_range(beam, in_lane(node->center, lane), in_lane(node->half, lane), &entry)) {
            continue;
        }
        size_t place = count++;
        for (; place > 0 && entries[place - 1] < entry; place--) {
            entries[place] = entries[place - 1];
            references[place] = references[place - 1];
        }
        entries[place] = entry;
        references[place] = node->references[lane];
    }
    return count;
}

static size_t scan_children(const struct beam *beam, const struct pose *pose,
                            const struct fmt_node *group, uint32_t *restrict instances) {
    size_t count = 0;
    for (uint32_t i = group->first, end = group->first + group->count; i < end; i++) {
        if (pose->instances[i].has_geometry) {
            vec3 center = vec3_from_floats(pose->hulls[i].center);
            vec3 half = vec3_from_floats(pose->hulls[i].half);
            double entry = 0;
            if (!(clearance(beam, center, half) > 0) && is_in_range(beam, center, half, &entry)) {
                instances[count++] = i;
            }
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
        if ((list[i] & BVH_INNER) == 0) {
            i++;
            continue;
        }
        const struct bvh_node *node = pose_bvh_node(pose, list[i]);
        list[i] = list[--count];
        count += beam_open_node(beam, node, list + count);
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
    if (root != FMT_NONE) {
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
