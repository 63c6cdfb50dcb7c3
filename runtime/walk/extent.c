/* Branch and bound: a subtree is entered only if its hull could raise a reach. */
#include "runtime/walk/extent.h"

#include "runtime/pose/shape.h"

/* Nodes and vertices to look at, beyond one visit to each in the file. After that, hulls stand in
 * for their contents, which errs on the wide side. */
enum {
    SPARE_WORK = 200000
};

static const double TOLERANCE = 0.001;

static void add_point(struct extent *extent, vec3 point) {
    for (size_t i = 0; i < EXTENT_DIRECTIONS; i++) {
        extent->reach[i] = max_of(vec3_dot(extent->directions[i], point), extent->reach[i]);
    }
}

static void add_vertices(struct extent *extent, const struct shape_mesh *mesh, const mat4 *world) {
    for (uint32_t i = 0; i < mesh->record->vertex_count; i++) {
        add_point(extent, mat4_point(world, shape_vertex(mesh, i)));
    }
}

/* Fills in how far the frame's hull reaches, exactly so for a cube, a sphere or a box. Returns the
 * most by which that passes the extent; infinite if it is not known. */
static double bound_frame(const struct extent *extent, const struct walk_frame *frame,
                          double bounds[EXTENT_DIRECTIONS]) {
    struct hull hull = pose_drawn_hull(frame->state, frame->lod);
    mat4 world = frame->world;
    if (frame->projective) {
        hull = hull_transform(&hull, &world);
        world = mat4_identity();
    }
    double gain = -INFINITY;
    for (size_t i = 0; i < EXTENT_DIRECTIONS; i++) {
        vec3 direction = extent->directions[i];
        vec4 plane = vec4_times_affine((vec4){direction.x, direction.y, direction.z, 0}, world.row);
        bounds[i] = vec4_at(plane, hull.center) + hull_reach(&hull, vec4_xyz(plane));
        if (!hull_is_bounded(&hull) || !isfinite(bounds[i])) {
            bounds[i] = -INFINITY;
            gain = INFINITY;
        }
        gain = max_of(bounds[i] - extent->reach[i], gain);
    }
    return gain;
}

/* The hull round a facing leaf may be far larger than the scene. */
static double scene_tolerance(const struct pose *pose) {
    struct hull hull = pose_scene_hull(pose);
    return hull_is_bounded(&hull) && !pose_root(pose)->traits.holds_facing ? TOLERANCE * hull.radius
                                                                           : 0;
}

void extent_grow(struct extent *extent, struct pose *pose, struct walk_frame *frames) {
    const struct fmt_tables *tables = pose->tables;
    uint64_t budget = (uint64_t)SPARE_WORK + tables->instances_count + tables->vectors_count;
    pose_enclose(pose);
    double tolerance = scene_tolerance(pose);
    uint64_t vertices = 0;
    struct walk walk = walk_start(pose, frames, WALK_GEOMETRY);
    walk.facing = &extent->facing;
    while (walk_next(&walk)) {
        const struct walk_frame *frame = walk.at;
        double bounds[EXTENT_DIRECTIONS];
        if (bound_frame(extent, frame, bounds) <= tolerance) {
            continue;
        }
        bool look_inside = frame->lod != LOD_BOX && walk.visits + vertices < budget;
        if (look_inside && frame->node->kind == FMT_GROUP) {
            walk_enter(&walk);
            vertices += frame->state->traits.compound ? frame->node->count : 0;
        } else if (look_inside && frame->node->kind == FMT_MESH && isfinite(bounds[0])) {
            struct shape_mesh mesh = shape_mesh(pose, frame->node);
            add_vertices(extent, &mesh, &frame->world);
            vertices += mesh.record->vertex_count;
        } else {
            for (size_t i = 0; i < EXTENT_DIRECTIONS; i++) {
                extent->reach[i] = max_of(bounds[i], extent->reach[i]);
            }
        }
    }
}
