#include "runtime/walk/lights.h"

static const vec3 DEFAULT_AMBIENT = {0.25, 0.25, 0.25};
static const vec3 HEADLIGHT = {0.75, 0.75, 0.75};

/* Stanford's last type is an area light: a point light that casts soft shadows. */
static const double AREA_LIGHT_OFFSET = 0.15;

enum {
    STANFORD_NUMBERING = FMT_LIGHT_AMBIENT,
    STANFORD_AREA_LIGHT = 3
};

static vec3 forward(const mat4 *placement) {
    return vec3_unit(mat4_direction(placement, (vec3){0, 0, -1}));
}

/* One that is not finite counts as 0. */
static double offset_of(const struct pose *pose, const struct walk_frame *frame, double otherwise) {
    uint32_t node = pose->tables->instances[frame->instance].child;
    fmt_tuple tuple = fmt_node_extension(pose->tables, node).offset;
    double scratch = 0;
    double offset = tuple == FMT_NONE ? otherwise : *pose_tuple(pose, tuple, 1, &scratch);
    return isfinite(offset) ? fabs(offset) : 0;
}

static bool is_area_light(const struct fmt_node *node, double parameter) {
    return node->first == STANFORD_NUMBERING && trunc(parameter) == STANFORD_AREA_LIGHT;
}

enum fmt_light_type light_type(const struct fmt_node *node, double parameter) {
    double number = trunc(parameter);
    if (!(number >= 0 && number < FMT_LIGHT_TYPES)) {
        return FMT_LIGHT_TYPES;
    }
    return is_area_light(node, parameter) ? FMT_LIGHT_POINT
                                          : ((uint32_t)number + node->first) % FMT_LIGHT_TYPES;
}

static void add_light(struct lights *lights, const struct pose *pose,
                      const struct walk_frame *frame) {
    double scratch[FMT_LIGHT_PARAMETERS];
    const double *values = pose_tuple(pose, frame->node->parameters, COUNT_OF(scratch), scratch);
    enum fmt_light_type type = light_type(frame->node, values[FMT_LIGHT_TYPE]);
    if (type == FMT_LIGHT_TYPES) {
        return;
    }
    bool is_area = is_area_light(frame->node, values[FMT_LIGHT_TYPE]);
    vec3 color = vec3_from_doubles(values + FMT_LIGHT_RED);
    if (type == FMT_LIGHT_AMBIENT) {
        lights->ambient = vec3_add(lights->ambient, color);
        return;
    }
    lights->items[lights->count++] = (struct light){
        .type = type,
        .color = color,
        .position = mat4_origin(&frame->world),
        .direction = forward(&frame->world),
        .falloff = values[FMT_LIGHT_FALLOFF],
        .dead_distance = values[FMT_LIGHT_DEAD_DISTANCE],
        .angular_falloff = values[FMT_LIGHT_ANGULAR_FALLOFF],
        .offset = type == FMT_LIGHT_DIRECTIONAL
                      ? 0
                      : offset_of(pose, frame, is_area ? AREA_LIGHT_OFFSET : 0),
    };
}

scene_status lights_gather(struct lights *lights, const struct pose *pose,
                           struct walk_frame *frames, const mat4 *eye, struct warnings *warnings) {
    lights->ambient = (vec3){0, 0, 0};
    lights->count = 0;
    if (!pose_root(pose)->traits.has_light) {
        lights->ambient = DEFAULT_AMBIENT;
        lights->items[lights->count++] = (struct light){
            .type = FMT_LIGHT_DIRECTIONAL, .color = HEADLIGHT, .direction = forward(eye)};
        return SCENE_OK;
    }
    size_t copies = 0;
    for (struct walk walk = walk_start(pose, frames, WALK_LIGHTS); walk_next(&walk);) {
        if (walk.at->node->kind == FMT_GROUP) {
            walk_enter(&walk);
        } else if (++copies > LIMIT_LIGHTS) {
            return SCENE_ERROR_LIGHTS;
        } else if (check_placement(pose, walk.at, warnings)) {
            add_light(lights, pose, walk.at);
        }
    }
    return SCENE_OK;
}
