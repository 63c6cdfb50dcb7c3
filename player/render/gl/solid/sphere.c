#include "player/render/gl/solid/sphere.h"

#include "player/render/gl/programs.h"
#include "runtime/pose/shape.h"

/* An eye within this many radii of the centre is the anchor. */
static const double NEAR_RADII = 2;

/* A sphere that is this many times as high as the picture needs an anchor. */
static const double CLOSE_PICTURES = 8;

struct span {
    double low, high;
};

/* Zero for a plane, given twice, that touches the unit sphere; positive for one that misses it. */
static double tangency(vec4 a, vec4 b) {
    return a.w * b.w - vec3_dot(vec4_xyz(a), vec4_xyz(b));
}

/* The range of row/w over the unit sphere, widened by `margin` pixels and then narrowed to the
 * pixels, of `size` in all, whose centres it holds. */
static struct span pixel_span(vec4 row, vec4 w, int size, double margin) {
    double clearance = tangency(w, w);
    if (!(clearance > 1e-9 * w.w * w.w)) {
        return (struct span){-1, 1}; /* it reaches the plane of the eye */
    }
    double middle = tangency(row, w) / clearance;
    vec4 through_middle = vec4_add_scaled(row, -middle, w);
    double half = sqrt(max_of(-tangency(through_middle, through_middle) / clearance, 0));
    double low = ceil((middle - half + 1) * size / 2 - 0.5 - margin);
    double high = floor((middle + half + 1) * size / 2 + 0.5 + margin);
    return (struct span){2 * clamp_to(low, 0, size) / size - 1,
                         2 * clamp_to(high, 0, size) / size - 1};
}

/* The plane on which row/w is at the span's middle, scaled so that its ends are at ∓1. */
static vec4 center_plane(vec4 row, vec4 w, struct span span) {
    return vec4_scale(vec4_add_scaled(row, -(span.low + span.high) / 2, w),
                      2 / (span.high - span.low));
}

/* Of the central ray, the point that is level with the eye if that is near; else the point that is
 * closest to the centre if that is near; else the centre. */
static vec3 choose_anchor(vec3 closest, vec3 direction, const mat4 *place) {
    vec3 travel = mat4_direction(place, direction);
    double to_eye =
        -vec3_dot(vec4_xyz(mat4_apply(place, closest)), travel) / vec3_dot(travel, travel);
    vec3 eye = vec3_add_scaled(closest, to_eye, direction);
    return vec3_length(eye) < NEAR_RADII       ? eye
           : vec3_length(closest) < NEAR_RADII ? closest
                                               : (vec3){0, 0, 0};
}

/* Whether depth/w grows along the direction. */
static bool recedes(vec4 depth, vec4 w, vec3 point, vec3 direction) {
    return vec3_dot(vec4_xyz(depth), direction) * vec4_at(w, point) >
           vec3_dot(vec4_xyz(w), direction) * vec4_at(depth, point);
}

/* A row that gives how far ahead of the eye a point is, up to a scale and an offset. */
static vec4 distance_row(const struct lighting *lighting, const scene_view *view,
                         const mat4 *place) {
    if (view_is_flat(view)) {
        return vec4_scale(place->row[2], -1);
    }
    return vec4_times(lighting->to_clip.row[lighting->perspective ? 3 : 2], place);
}

static mat4 scale_inputs(const mat4 *m, double factor) {
    mat4 scaled;
    for (size_t i = 0; i < 4; i++) {
        vec4 row = m->row[i];
        scaled.row[i] = (vec4){row.x * factor, row.y * factor, row.z * factor, row.w};
    }
    return scaled;
}

static vec4 measured_from(vec4 plane, vec3 anchor) {
    plane.w = vec4_at(plane, anchor);
    return plane;
}

/* Whether it is magnified far past the picture, cut by the near plane, or no true ellipsoid. */
static bool is_close(const struct drawable *drawable, const mat4 *clip, const mat4 *place) {
    vec4 near = vec4_add_scaled(clip->row[2], 1, clip->row[3]);
    vec3 x = vec4_xyz(place->row[0]);
    vec3 y = vec4_xyz(place->row[1]);
    vec3 z = vec4_xyz(place->row[2]);
    double volume = fabs(vec3_dot(vec3_cross(x, y), z));
    double size = vec3_dot(x, x) + vec3_dot(y, y) + vec3_dot(z, z);
    return drawable->frame->projective || near.w < NEAR_RADII * vec3_length(vec4_xyz(near)) ||
           vec3_length(vec4_xyz(clip->row[1])) > CLOSE_PICTURES * clip->row[3].w ||
           volume < 1e-4 * size * sqrt(size);
}

uint32_t sphere_prepare(struct instance *instance, mat4 *place, const struct drawable *drawable,
                        const struct lighting *lighting, const scene_view *view, bool soft_edge) {
    double radius = shape_radius(&view->pose, drawable->frame->node);
    mat4 clip = scale_inputs(&drawable->clip, radius);
    vec4 w = clip.row[3];
    double margin = soft_edge ? 0.5 : 0.01;
    struct span x = pixel_span(clip.row[0], w, view->width, margin);
    struct span y = pixel_span(clip.row[1], w, view->height, margin);
    if (!(x.low < x.high && y.low < y.high) || w.w < -vec3_length(vec4_xyz(w))) {
        return 0;
    }
    vec4 across = center_plane(clip.row[0], w, x);
    vec4 up = center_plane(clip.row[1], w, y);
    vec3 direction = line_direction(across, up);
    vec3 closest = line_nearest_origin(across, up);
    double scale = 1 / sqrt(vec3_length(direction)); /* keeps the products within a float's range */
    if (!isfinite(scale) || !vec3_is_finite(closest)) {
        return 0;
    }
    *place = scale_inputs(place, radius);
    instance->blends.y =
        recedes(distance_row(lighting, view, place), place->row[3], closest, direction) ? 1 : -1;
    bool close = is_close(drawable, &clip, place);
    vec3 anchor = close ? choose_anchor(closest, direction, place) : (vec3){0, 0, 0};
    for (size_t i = 0; i < 4; i++) {
        place->row[i] = measured_from(place->row[i], anchor);
    }
    instance->rectangle = float4_of((vec4){x.low, y.low, x.high, y.high});
    instance->across = float4_of(vec4_scale(measured_from(across, anchor), scale));
    instance->up = float4_of(vec4_scale(measured_from(up, anchor), scale));
    instance->ahead = float4_of(vec4_scale(measured_from(w, anchor), scale));
    instance->anchor = float4_join(anchor, vec3_dot(anchor, anchor) - 1);
    return FEATURE_SPHERE | (close ? FEATURE_CLOSE : 0) | (soft_edge ? FEATURE_SOFT_EDGE : 0);
}
