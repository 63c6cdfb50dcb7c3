/* A row or a column of the picture is a plane in the frame of the unit sphere, and a sample's line
 * of sight is where two of those meet. */
#include "player/render/raster/sphere.h"

struct globe {
    struct paint paint; /* first, so that its function can find the rest */
    const struct finish *finish;
    vec4 x, y, w;   /* the rows that give x·w, y·w and w, in pixels */
    vec3 to_viewer; /* along which the world's z rises */
};

/* The plane where a row gives that value, with a unit normal. */
static vec4 plane_at(const struct globe *globe, vec4 row, double value) {
    vec4 plane = vec4_add_scaled(row, -value, globe->w);
    return vec4_scale(plane, 1 / vec3_length(vec4_xyz(plane)));
}

static vec3 without(vec3 direction, vec3 unit) {
    return vec3_add_scaled(direction, -vec3_dot(direction, unit), unit);
}

/* A scanline's plane cuts a circle from the sphere, and two columns' planes touch that. False if
 * there is none. */
static bool find_ends(const struct globe *globe, double y, double ends[2]) {
    vec4 plane = plane_at(globe, globe->y, y);
    double radius_squared = (1 - plane.w) * (1 + plane.w);
    vec3 center = vec3_scale(vec4_xyz(plane), -plane.w);
    double w = vec4_at(globe->w, center);
    double middle = vec4_at(globe->x, center) / w;
    vec3 slope_w = without(vec4_xyz(globe->w), vec4_xyz(plane));
    vec3 slope_x = vec3_add_scaled(without(vec4_xyz(globe->x), vec4_xyz(plane)), -middle, slope_w);
    double a = w * w - radius_squared * vec3_dot(slope_w, slope_w);
    double b = radius_squared * vec3_dot(slope_x, slope_w);
    double root = sqrt(b * b + a * radius_squared * vec3_dot(slope_x, slope_x));
    ends[0] = middle - (b + root) / a;
    ends[1] = middle - (b - root) / a;
    return radius_squared > 0 && ends[0] < ends[1];
}

/* The point that shows at a place in the picture, or that comes nearest to doing so. */
static vec3 point_at(const struct globe *globe, double x, double y) {
    vec4 row = plane_at(globe, globe->y, y);
    vec4 column = plane_at(globe, globe->x, x);
    vec3 nearest = vec3_scale(vec4_xyz(row), -row.w);
    vec3 across = without(vec4_xyz(column), vec4_xyz(row));
    nearest =
        vec3_add_scaled(nearest, -vec4_at(column, nearest) / vec3_dot(across, across), across);
    vec3 sight = vec3_unit(vec3_cross(across, vec4_xyz(row)));
    double depth = sqrt(max_of(1 - vec3_dot(nearest, nearest), 0));
    return vec3_add_scaled(nearest, copysign(depth, vec3_dot(sight, globe->to_viewer)), sight);
}

static void find_uv(vec3 point, double uv[2]) {
    uv[0] = 0.5 + atan2(point.x, point.z) / (2 * MATH_PI);
    uv[1] = 1 - atan2(hypot(point.x, point.z), point.y) / MATH_PI;
}

/* Longitude jumps by a whole turn at the seam, and races near a pole. Neither may blur the texture.
 */
static void shade_globe(const struct paint *paint, double x, double y, int count,
                        uint32_t *colors) {
    const struct globe *globe = (const struct globe *)paint;
    for (int i = 0; i < count; i++) {
        struct texture_place place;
        vec3 point = point_at(globe, x + i, y);
        find_uv(point, place.uv);
        for (int axis = 0; axis < 2; axis++) {
            double *step = place.steps[axis];
            find_uv(point_at(globe, x + i + 1 - axis, y + axis), step);
            step[0] = remainder(step[0] - place.uv[0], 1) * min_of(2 * hypot(point.x, point.z), 1);
            step[1] -= place.uv[1];
        }
        colors[i] = finish_color(globe->finish, (vec4){1, 1, 1, 1}, place.uv,
                                 texture_detail(globe->finish->mipmaps, &place));
    }
}

static vec4 scale_axes(vec4 row, double radius) {
    return (vec4){row.x * radius, row.y * radius, row.z * radius, row.w};
}

void sphere_draw(const struct viewport *viewport, const struct drawable *drawable,
                 const struct finish *finish) {
    struct canvas *canvas = viewport->canvas;
    const vec4 *rows = drawable->clip.row;
    double radius = drawable->frame->state->hull.radius;
    vec4 x = vec4_scale(vec4_add_scaled(rows[0], 1, rows[3]), viewport->half_width / PIXEL);
    vec4 y = vec4_scale(vec4_add_scaled(rows[1], 1, rows[3]), viewport->half_height / PIXEL);
    struct globe globe = {{paint_color(finish->color, finish->alpha, finish->highlighted),
                           finish->mipmaps == NULL ? NULL : shade_globe,
                           surface_has_holes(finish->surface)},
                          finish,
                          scale_axes(x, radius),
                          scale_axes(y, radius),
                          scale_axes(rows[3], radius),
                          vec4_xyz(drawable->frame->world.row[2])};
    struct box image = {{-1, -1, 0}, {1, 1, 0}};
    box_transform(&drawable->frame->state->box, &drawable->clip, &image);
    double low = (1 + clamp_to(image.min.y, -1, 1)) * viewport->half_height;
    double high = (1 + clamp_to(image.max.y, -1, 1)) * viewport->half_height;
    for (int scanline = canvas_scanline_from(canvas, (float)low),
             end = canvas_scanline_from(canvas, (float)high + 1);
         scanline < end; scanline++) {
        double ends[2];
        if (find_ends(&globe, (double)canvas_height_of(canvas, scanline) / PIXEL, ends)) {
            double most = 2 * viewport->half_width;
            canvas_set_span(
                canvas, scanline,
                (struct row_span){
                    canvas_sample_from(canvas, scanline, clamp_to(ends[0] * PIXEL, 0, most)),
                    canvas_sample_from(canvas, scanline, clamp_to(ends[1] * PIXEL, 0, most))});
        }
    }
    canvas_paint_spans(canvas, &globe.paint);
}
