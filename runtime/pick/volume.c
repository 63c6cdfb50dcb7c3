/* Picks as a selection buffer does: a triangle is clipped to the pick volume, and the corners of
 * what is left give its depths. */
#include "runtime/pick/volume.h"

#include "runtime/pick/hits.h"
#include "runtime/pick/sphere.h"
#include "runtime/ray/triangles.h"

/* A side adds one corner to a convex polygon, and rounding can never make it more than double. */
enum {
    MOST_CORNERS = 3 << FRUSTUM_SIDES
};

struct volume {
    vec4 planes[FRUSTUM_SIDES];
    const mat4 *clip;
    const struct fmt_mesh *mesh; /* while its BVH is searched */
    scene_hit *hit;
};

static bool meets_bound(void *context, const struct fmt_bound *bound) {
    const struct volume *volume = context;
    struct box box = {vec3_from_floats(bound->min), vec3_from_floats(bound->max)};
    vec3 center = vec3_add(vec3_from_doubles(volume->mesh->origin), box_center(&box));
    vec3 half = box_half(&box);
    for (size_t i = 0; i < FRUSTUM_SIDES; i++) {
        vec4 plane = volume->planes[i];
        if (vec4_at(plane, center) < -vec3_dot(vec3_abs(vec4_xyz(plane)), half)) {
            return false;
        }
    }
    return true;
}

/* Writes the part of a polygon that is inside a plane to `kept`, and returns its corner count. */
static size_t clip_polygon(const vec3 *corners, size_t count, vec4 plane, vec3 *kept) {
    size_t kept_count = 0;
    vec3 from = corners[count - 1];
    double from_height = vec4_at(plane, from);
    for (size_t i = 0; i < count; i++) {
        vec3 to = corners[i];
        double to_height = vec4_at(plane, to);
        if ((from_height >= 0) != (to_height >= 0)) {
            kept[kept_count++] =
                vec3_add_scaled(from, from_height / (from_height - to_height), vec3_sub(to, from));
        }
        if (to_height >= 0) {
            kept[kept_count++] = to;
        }
        from = to;
        from_height = to_height;
    }
    return kept_count;
}

/* What is squashed to a line or a point is never drawn. */
static bool has_area(const mat4 *clip, const vec3 corners[3]) {
    return vec3_span_a_plane(mat4_direction(clip, vec3_sub(corners[1], corners[0])),
                             mat4_direction(clip, vec3_sub(corners[2], corners[0])));
}

static void clip_triangle(void *context, const vec3 corners[3], uint32_t triangle) {
    (void)triangle;
    const struct volume *volume = context;
    vec3 buffers[2][MOST_CORNERS];
    const vec3 *polygon = corners;
    size_t count = 3;
    for (size_t i = 0; i < FRUSTUM_SIDES && count > 0; i++) {
        count = clip_polygon(polygon, count, volume->planes[i], buffers[i % 2]);
        polygon = buffers[i % 2];
    }
    if (count > 0 && has_area(volume->clip, corners)) {
        for (size_t i = 0; i < count; i++) {
            hit_add_depth(volume->hit, window_depth(mat4_apply(volume->clip, polygon[i])));
        }
    }
}

static bool sphere_has_area(const mat4 *clip) {
    vec3 x = vec4_xyz(clip->row[0]);
    vec3 y = vec4_xyz(clip->row[1]);
    vec3 z = vec4_xyz(clip->row[2]);
    return vec3_span_a_plane(x, y) || vec3_span_a_plane(y, z) || vec3_span_a_plane(z, x);
}

static void clip_mesh(struct volume *volume, const struct pose *pose, const struct fmt_node *node) {
    struct shape_mesh mesh = shape_mesh(pose, node);
    const struct fmt_bound *bounds = mesh.bounds;
    volume->mesh = mesh.record;
    if (bounds == NULL) {
        triangles_in_run(&mesh, 0, mesh.record->triangle_count, clip_triangle, volume);
    } else {
        triangles_in_bvh(&mesh, bounds, meets_bound, volume, clip_triangle, volume);
    }
}

void pick_in_frustum(const struct pose *pose, const struct drawable *drawable,
                     const struct frustum *frustum, scene_hit *hit) {
    const struct fmt_node *node = drawable->frame->node;
    struct volume volume = {.clip = &drawable->clip, .hit = hit};
    for (enum frustum_side side = 0; side < FRUSTUM_SIDES; side++) {
        volume.planes[side] = plane_normalize(frustum_plane(frustum, side, &drawable->clip));
    }
    if (drawable->kind == DRAWABLE_BOX || node->kind == FMT_CUBE) {
        triangles_of_box(&drawable->frame->state->box, clip_triangle, &volume);
    } else if (node->kind == FMT_MESH) {
        clip_mesh(&volume, pose, node);
    } else if (sphere_has_area(&drawable->clip)) {
        pick_sphere_in_planes(shape_radius(pose, node), &drawable->clip, volume.planes, hit);
    }
}
