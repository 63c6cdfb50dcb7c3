#include "player/render/prefilter/dots.h"

/* In radians: no shade changes visibly when the viewer and the lights move by this much. */
static const double NEGLIGIBLE_ANGLE = 1.0 / 512;

/* Normals whose slopes vary less than this are those of a plane. */
static const double FLAT_VARIANCE = 1e-4;

/* Points of a unit hemisphere, each of which stands for an equal part of its disc. */
static const vec3 HEMISPHERE[] = {{0.4804, 0.1990, 0.8542},   {-0.1990, 0.4804, 0.8542},
                                  {-0.4804, -0.1990, 0.8542}, {0.1990, -0.4804, 0.8542},
                                  {0.3368, 0.8130, 0.4750},   {-0.8130, 0.3368, 0.4750},
                                  {-0.3368, -0.8130, 0.4750}, {0.8130, -0.3368, 0.4750}};

void dots_free(struct dots *dots) {
    prefilter_free(&dots->prefilter);
}

void dots_begin(struct dots *dots, const scene_view *view, const struct dot_lighting *lighting,
                struct surfaces *surfaces) {
    dots->view = view;
    dots->lighting = view_is_flat(view) ? NULL : lighting;
    dots->last.subtree = NULL;
    prefilter_begin(&dots->prefilter, &view->pose, surfaces, dots->lighting != NULL);
}

/* ---- Lighting a lobe ---- */

/* A light as it arrives at a point of the world. */
struct incident_light {
    vec3 to_light; /* a unit vector */
    vec3 intensity;
};

static struct incident_light light_at(const struct light *light, vec3 point) {
    if (light->type == FMT_LIGHT_DIRECTIONAL) {
        return (struct incident_light){vec3_scale(light->direction, -1), light->color};
    }
    vec3 path = vec3_sub(light->position, point);
    vec3 to_light = vec3_unit(path);
    return (struct incident_light){
        to_light, vec3_scale(light->color, light_fading(light, to_light, vec3_length(path)))};
}

/* What is the same for all the lobes of a dot. Directions are unit vectors of the world. */
struct surroundings {
    struct jacobian to_world;
    vec3 inherited;
    vec3 to_viewer;
    vec3 across, up; /* at right angles to that */
    vec3 ambient;
    uint32_t light_count;
    struct incident_light lights[LIMIT_LIGHTS];
};

static void find_surroundings(struct surroundings *around, const struct dot_lighting *lighting,
                              const struct drawable *drawable) {
    const struct walk_frame *frame = drawable->frame;
    vec3 point = mat4_point(&frame->world, frame->state->hull.center);
    vec3 to_viewer = around->to_viewer =
        vec3_unit(lighting->perspective ? vec3_sub(lighting->eye, point) : lighting->back);
    around->to_world = jacobian_at(&frame->world, frame->state->hull.center);
    around->inherited = drawable->color;
    around->across = vec3_unit(
        vec3_cross(fabs(to_viewer.y) < 0.9 ? (vec3){0, 1, 0} : (vec3){1, 0, 0}, to_viewer));
    around->up = vec3_cross(to_viewer, around->across);
    around->ambient = lighting->lights->ambient;
    around->light_count = lighting->lights->count;
    for (uint32_t i = 0; i < around->light_count; i++) {
        around->lights[i] = light_at(&lighting->lights->items[i], point);
    }
}

/* Samples of the normals that the viewer sees. */
struct visible_normals {
    size_t count;
    vec3 normals[COUNT_OF(HEMISPHERE)];
    double variance; /* of their slopes: 0 for a plane, and 1 for a sphere */
};

/* A Cholesky factor of the distribution takes a hemisphere to its visible normals. */
static void sample_normals(struct visible_normals *visible, const tensor *distribution,
                           const struct surroundings *around) {
    vec3 mean = tensor_apply(distribution, around->to_viewer);
    double facing = vec3_dot(mean, around->to_viewer);
    vec3 z = facing > 0 ? vec3_scale(mean, 1 / sqrt(facing)) : around->to_viewer;
    visible->variance = clamp_to((tensor_trace(distribution) / vec3_dot(z, z) - 1) / 2, 0, 1);
    if (visible->variance < FLAT_VARIANCE) {
        visible->count = 1;
        visible->normals[0] = vec3_unit(z);
        return;
    }
    tensor explained = tensor_of(z);
    tensor rest = tensor_add_scaled(distribution, -1, &explained);
    bool is_tall = tensor_along(&rest, around->up) > tensor_along(&rest, around->across);
    vec3 major = is_tall ? around->up : around->across;
    vec3 minor = is_tall ? around->across : around->up;
    vec3 y = vec3_scale(tensor_apply(&rest, major), 1 / sqrt(tensor_along(&rest, major)));
    double lean = vec3_dot(y, minor);
    vec3 x = vec3_scale(minor, sqrt(max_of(tensor_along(&rest, minor) - lean * lean, 0)));
    visible->count = COUNT_OF(HEMISPHERE);
    for (size_t i = 0; i < COUNT_OF(HEMISPHERE); i++) {
        vec3 p = HEMISPHERE[i];
        vec3 normal = vec3_add_scaled(vec3_add_scaled(vec3_scale(x, p.x), p.y, y), p.z, z);
        visible->normals[i] = vec3_scale(normal, 1 / vec3_length(normal));
    }
}

static vec3 diffuse_light(const struct surroundings *around, vec3 normal) {
    vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < around->light_count; i++) {
        const struct incident_light *light = &around->lights[i];
        sum = vec3_add_scaled(sum, max_of(vec3_dot(normal, light->to_light), 0), light->intensity);
    }
    return sum;
}

static vec3 specular_light(const struct surroundings *around, vec3 normal, double exponent) {
    vec3 mirrored =
        vec3_sub(vec3_scale(normal, 2 * vec3_dot(normal, around->to_viewer)), around->to_viewer);
    vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < around->light_count; i++) {
        const struct incident_light *light = &around->lights[i];
        double cosine = clamp_to(vec3_dot(mirrored, light->to_light), 0, 1);
        sum = vec3_add_scaled(sum, pow(cosine, exponent), light->intensity);
    }
    return sum;
}

/* The mean of shade.glsl over the visible normals. A highlight could fall between so few samples,
 * so it is widened to suit their spread, and dimmed to keep its energy, as in Toksvig's method. */
static vec3 light_lobe(struct lobe lobe, const struct surroundings *around) {
    struct visible_normals visible;
    lobe_transform(&lobe, &around->to_world);
    sample_normals(&visible, &lobe.directions, around);
    double exponent = lobe.exponent / (1 + lobe.exponent * visible.variance);
    vec3 ambient =
        color_multiply(reflectance_color(lobe.ambient, around->inherited), around->ambient);
    vec3 diffuse = reflectance_color(lobe.diffuse, around->inherited);
    vec3 specular = vec3_scale(reflectance_color(lobe.specular, around->inherited),
                               (exponent + 1) / (lobe.exponent + 1));
    bool shines = vec3_dot(specular, specular) > 0;
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < visible.count; i++) {
        vec3 normal = visible.normals[i];
        vec3 shade = vec3_add(ambient, color_multiply(diffuse, diffuse_light(around, normal)));
        if (shines) {
            shade =
                vec3_add(shade, color_multiply(specular, specular_light(around, normal, exponent)));
        }
        sum = vec3_add(sum, color_clamp(shade));
    }
    return vec3_scale(sum, 1 / (double)visible.count);
}

/* ---- Mixing the lobes ---- */

struct footprint dots_footprint(const struct dots *dots, const struct drawable *drawable) {
    const vec4 *rows = drawable->clip.row;
    vec4 center = mat4_apply(&drawable->clip, drawable->frame->state->hull.center);
    double x = center.x / center.w;
    double y = center.y / center.w;
    double half_width = 0.5 * dots->view->width;
    double half_height = 0.5 * dots->view->height;
    return (struct footprint){
        (1 + x) * half_width, (1 - y) * half_height,
        vec3_scale(vec4_xyz(vec4_add_scaled(rows[0], -x, rows[3])), half_width / center.w),
        vec3_scale(vec4_xyz(vec4_add_scaled(rows[1], -y, rows[3])), -half_height / center.w)};
}

/* How many pixels a lobe would be drawn in, on average. What is edge on has a trace of one. */
static double coverage_of(const struct lobe *lobe, const struct footprint *footprint) {
    double squared = 1;
    if (lobe_has_area(lobe)) {
        squared = tensor_along(&lobe->directions, vec3_cross(footprint->across, footprint->down));
    } else if (lobe->kind == LOBE_LINES) {
        squared = tensor_along(&lobe->directions, footprint->across) +
                  tensor_along(&lobe->directions, footprint->down);
    }
    return clamp_to(lobe->measure * sqrt(squared), 1e-100, 1e100);
}

/* How many leaves lie over one another, where any does: the depth complexity. */
static double count_layers(const double coverage[LOBE_KINDS], const struct footprint *footprint,
                           const struct hull *hull) {
    vec3 h = hull->half;
    vec3 sides = {4 * h.y * h.z, 4 * h.z * h.x, 4 * h.x * h.y};
    double area = vec3_dot(vec3_abs(vec3_cross(footprint->across, footprint->down)), sides);
    double faces = area > 0 ? (coverage[LOBE_FACES] + coverage[LOBE_UNLIT_FACES]) / area : 0;
    return max_of(faces + coverage[LOBE_LINES] + coverage[LOBE_POINTS], 1);
}

static struct dot_shade mix_lobes(const struct dots *dots, const struct prefiltered *subtree,
                                  const struct drawable *drawable) {
    struct footprint footprint = dots_footprint(dots, drawable);
    struct surroundings around;
    if (dots->lighting != NULL) {
        find_surroundings(&around, dots->lighting, drawable);
    }
    double coverage[MOST_LOBES];
    double totals[LOBE_KINDS] = {0};
    for (size_t i = 0; i < subtree->count; i++) {
        coverage[i] = coverage_of(&subtree->lobes[i], &footprint);
        totals[subtree->lobes[i].kind] += coverage[i];
    }
    vec3 sum = {0, 0, 0};
    double covered = 0;
    double seen = 0;
    for (size_t i = 0; i < subtree->count; i++) {
        const struct lobe *lobe = &subtree->lobes[i];
        double weight = coverage[i] / max_of(totals[lobe->kind], 1); /* there is just one pixel */
        vec3 color = dots->lighting != NULL && lobe->kind == LOBE_FACES
                         ? light_lobe(*lobe, &around)
                         : reflectance_color(lobe->ambient, drawable->color);
        sum = vec3_add_scaled(sum, weight * lobe->opacity, color);
        covered += weight;
        seen += weight * lobe->opacity;
    }
    if (!(seen > 0)) {
        return (struct dot_shade){0};
    }
    double opacity = clamp_to(drawable->frame->opacity * (seen / covered), 0, 1);
    if (opacity < 1) {
        opacity =
            1 - pow(1 - opacity, count_layers(totals, &footprint, &drawable->frame->state->hull));
    }
    return (struct dot_shade){color_clamp(vec3_scale(sum, 1 / seen)), opacity};
}

/* ---- Reusing the last shade ---- */

static bool are_equal(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static double reach_of(const struct dot_lighting *lighting, const struct walk_frame *frame) {
    if (lighting == NULL) {
        return INFINITY;
    }
    vec3 point = mat4_point(&frame->world, frame->state->hull.center);
    double nearest = lighting->perspective ? vec3_length(vec3_sub(point, lighting->eye)) : INFINITY;
    for (uint32_t i = 0; i < lighting->lights->count; i++) {
        const struct light *light = &lighting->lights->items[i];
        if (light->type != FMT_LIGHT_DIRECTIONAL) {
            nearest = min_of(vec3_length(vec3_sub(point, light->position)), nearest);
        }
    }
    return NEGLIGIBLE_ANGLE * nearest;
}

static bool is_like_last(const struct dots *dots, const struct prefiltered *subtree,
                         const struct walk_frame *frame) {
    const struct walk_frame *last = &dots->last.frame;
    bool alike = subtree == dots->last.subtree && !frame->projective && !last->projective &&
                 frame->opacity == last->opacity && are_equal(frame->color, last->color);
    for (size_t i = 0; alike && i < 3; i++) {
        alike = are_equal(vec4_xyz(frame->world.row[i]), vec4_xyz(last->world.row[i]));
    }
    return alike && vec3_length(vec3_sub(mat4_origin(&frame->world), mat4_origin(&last->world))) <
                        dots->last.reach;
}

bool dots_shade(struct dots *dots, const struct drawable *drawable, struct dot_shade *shade) {
    const struct walk_frame *frame = drawable->frame;
    const struct prefiltered *subtree = prefilter_find(
        &dots->prefilter, dots->view->tables->instances[frame->instance].child, frame->lod);
    if (subtree == NULL) {
        return false;
    }
    if (frame->opacity == 1 && dots_are_plain(dots, subtree)) {
        *shade = (struct dot_shade){dots_plain_color(subtree, drawable->color), 1};
        return true;
    }
    if (!is_like_last(dots, subtree, frame)) {
        dots->last.subtree = subtree;
        dots->last.frame = *frame;
        dots->last.reach = reach_of(dots->lighting, frame);
        dots->last.shade = mix_lobes(dots, subtree, drawable);
    }
    *shade = dots->last.shade;
    return true;
}
