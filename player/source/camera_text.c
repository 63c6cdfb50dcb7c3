#include "player/source/camera_text.h"

#include "common/text.h"
#include "runtime/camera/authored.h"

/* Numbers are rounded to between this and a tenth of this, of the size that they are measured
 * against. That is a few hundredths of a pixel. */
static const double PRECISION = 1e-4;

static const double HAIR = 1e-9;

static void write_number(FILE *stream, double number, double size) {
    double step = pow(10, floor(log10(fabs(size) * PRECISION)));
    fprintf(stream, " %.15g", (isnormal(step) ? round(number / step) * step : number) + 0.0);
}

static void write_vector(FILE *stream, vec3 vector, double size) {
    write_number(stream, vector.x, size);
    write_number(stream, vector.y, size);
    write_number(stream, vector.z, size);
}

static void write_key(FILE *stream, const char *key, double number, double size) {
    fprintf(stream, " (%s", key);
    write_number(stream, number, size);
    putc(')', stream);
}

/* ---- Where the eye is ---- */

struct eye {
    vec3 right, up, back, position;
    double distance; /* of the target */
    double reach;    /* half the picture's height there */
};

/* The target is as far ahead as what the view turns about. */
static struct eye eye_of(const scene_view *view, const struct lens *lens) {
    const struct navigation *navigation = &view->navigation;
    const struct fmt_scene *scene = view->tables->scene;
    const mat4 *placement = &lens->placement;
    vec3 pivot = navigation->has_pivot             ? vec3_add(navigation->pivot, navigation->shift)
                 : scene->flags & FMT_SCENE_LOOKAT ? vec3_from_doubles(scene->target)
                                                   : pose_scene_hull(&view->pose).center;
    double distance = lens_distance_to(lens, pivot);
    double half = fabs(lens->top - lens->bottom) / 2;
    struct eye eye = {.right = mat4_direction(placement, (vec3){1, 0, 0}),
                      .up = mat4_direction(placement, (vec3){0, 1, 0}),
                      .back = mat4_direction(placement, (vec3){0, 0, 1}),
                      .position = mat4_point(placement, (vec3){0, 0, 0}),
                      .distance = isnormal(distance) ? distance : 1};
    eye.reach = lens->projection == PROJECT_PERSPECTIVE ? half * eye.distance : half;
    return eye;
}

static bool is_rigid(const struct eye *eye) {
    return vec3_length(vec3_sub(vec3_cross(eye->right, eye->up), eye->back)) < HAIR &&
           fabs(vec3_length(eye->right) - 1) < HAIR && fabs(vec3_length(eye->up) - 1) < HAIR &&
           fabs(vec3_dot(eye->right, eye->up)) < HAIR;
}

/* Whether +y gives its way up, and gives it firmly: `least` is the cosine of its steepest pitch. */
static bool is_level(const struct eye *eye, double least) {
    return fabs(eye->right.y) <= PRECISION * eye->up.y && eye->up.y > least;
}

/* Looking steeply, the way up hangs on small differences, which need more digits. */
static void write_eye_and_target(FILE *stream, const struct eye *eye, double firmness) {
    double size = min_of(eye->reach, eye->distance * firmness);
    write_vector(stream, eye->position, size);
    putc(' ', stream);
    write_vector(stream, vec3_sub(eye->position, vec3_scale(eye->back, eye->distance)), size);
}

static void write_placement(FILE *stream, const struct eye *eye, const mat4 *placement) {
    const double steep = 0.2;
    if (!is_rigid(eye)) {
        fputs("(Xform", stream);
        for (size_t i = 0; i < COUNT_OF(placement->row); i++) {
            vec4 row = placement->row[i];
            fprintf(stream, "%s %.12g %.12g %.12g %.12g", i == 0 ? "" : " ", row.x + 0.0,
                    row.y + 0.0, row.z + 0.0, row.w + 0.0);
        }
    } else {
        fputs("(lookat", stream);
        write_eye_and_target(stream, eye, 1);
        if (!is_level(eye, steep)) {
            putc(' ', stream);
            write_vector(stream, eye->up, 1);
        }
    }
    putc(')', stream);
}

/* ---- The languages ---- */

static double field_of_view(const struct lens *lens) {
    return 2 * atan(lens->top) / MATH_DEGREE;
}

/* A camera gives a scene its shape, unless that has a size, and one with a fov is square. */
static bool can_use_fov(const scene_view *view, const struct lens *lens) {
    bool has_size = fmt_settings_of(view->tables).flags & FMT_SETTINGS_SIZE;
    return lens->projection == PROJECT_PERSPECTIVE && lens->top > 0 && lens->right > 0 &&
           fabs(lens->left + lens->right) + fabs(lens->bottom + lens->top) < HAIR * lens->top &&
           (has_size || view->width == view->height);
}

/* The rectangle lies on the near plane, so rounding that would change its angle too. */
static void write_lens(FILE *stream, const scene_view *view, const struct lens *lens) {
    bool is_perspective = lens->projection == PROJECT_PERSPECTIVE;
    fputs(is_perspective ? "(Camera" : "(Camera (perspective 0)", stream);
    if (can_use_fov(view, lens)) {
        write_key(stream, "fov", field_of_view(lens), field_of_view(lens));
    } else {
        double scale = is_perspective ? lens->near : 1;
        double size = scale * (lens->top - lens->bottom) / 2;
        write_key(stream, "l", scale * lens->left, size);
        write_key(stream, "r", scale * lens->right, size);
        write_key(stream, "b", scale * lens->bottom, size);
        write_key(stream, "t", scale * lens->top, size);
    }
    if (lens->near != 1) {
        write_key(stream, "n", lens->near, lens->near);
    }
    if (isfinite(lens->far)) {
        write_key(stream, "f", lens->far, lens->far - lens->near);
    }
    putc(')', stream);
}

static const char *write_scd(FILE *stream, const scene_view *view, const struct lens *lens) {
    struct eye eye = eye_of(view, lens);
    fputs("(I ", stream);
    write_lens(stream, view, lens);
    putc(' ', stream);
    write_placement(stream, &eye, &lens->placement);
    fputs(")\n", stream);
    return "paste it last in the root group";
}

/* It must have a far plane, which a fitted view lacks, and it cannot roll. */
static const char *write_cs4451(FILE *stream, const scene_view *view, const struct lens *lens) {
    const double depth_range = 1e4;
    struct eye eye = eye_of(view, lens);
    fputs("lookat", stream);
    write_eye_and_target(stream, &eye, max_of(fabs(eye.up.y), PRECISION));
    fputs("\nperspective", stream);
    write_number(stream, field_of_view(lens), field_of_view(lens));
    write_number(stream, lens->near, lens->near);
    double far = isfinite(lens->far) ? lens->far : depth_range * lens->near;
    write_number(stream, far, far - lens->near);
    putc('\n', stream);
    bool is_overhead = fabs(eye.back.y) == 1 && eye.up.z == -1;
    return is_overhead || is_level(&eye, HAIR) ? "paste it over those lines of the window"
                                               : "a CS4451 window will turn it upright";
}

static void write_name(FILE *stream, const char *name, char dot) {
    for (size_t at = 0, size = strlen(name); at < size;) {
        if (name[at] == '.') {
            putc(dot, stream);
            at++;
        } else {
            text_write_character(stream, name, size, &at);
        }
    }
}

static const char *write_flat(FILE *stream, const scene_view *view, const struct lens *lens) {
    const struct fmt_tables *tables = view->tables;
    const char *root = tables->strings + tables->instances[fmt_root_instance(tables)].name;
    double reach = min_of(lens->right, lens->top);
    double scale = fmt_settings_of(tables).extent / reach;
    vec3 middle = mat4_point(&lens->placement, (vec3){0, 0, 0});
    fputs("(G ", stream);
    write_name(stream, root, '_');
    fputs("_view (I ", stream);
    write_name(stream, root, '.');
    fputs(" (T", stream);
    write_number(stream, -middle.x, reach);
    write_number(stream, -middle.y, reach);
    putc(')', stream);
    write_key(stream, "S", scale, scale);
    fputs("))\n(Render ", stream);
    write_name(stream, root, '_');
    fputs("_view)\n", stream);
    return "paste it over the Render";
}

/* An orthographic camera's depth has been narrowed to this frame's geometry, which may move. */
static struct lens lens_of(scene_view *view) {
    struct lens lens = view_camera(view)->lens;
    struct authored_lens authored = authored_lens(&view->pose, view->frames);
    if (lens.projection == PROJECT_ORTHOGRAPHIC && authored.state == LENS_GIVEN) {
        struct lens whole = navigation_apply(&view->navigation, &authored.lens);
        lens.near = whole.near;
        lens.far = whole.far;
    }
    return lens;
}

const char *camera_text_write(FILE *stream, scene_view *view) {
    struct lens lens = lens_of(view);
    if (view_is_flat(view)) {
        return write_flat(stream, view, &lens);
    }
    return (view->tables->scene->flags & FMT_SCENE_LOOKAT ? write_cs4451 : write_scd)(stream, view,
                                                                                      &lens);
}
