#include "player/export/glb/placement.h"

#include "player/export/glb/matrices.h"
#include "player/export/glb/steps.h"
#include "runtime/math/transform.h"

static const char *const factor_names[FACTORS] = {"rotation", "scale", "rotation", "translation"};

static unsigned factor_width(enum factor factor) {
    return factor_kind(factor) == VALUE_QUATERNION ? 4 : 3;
}

struct placement placement_start(struct exporter *e, struct list *json) {
    return (struct placement){e, json, mat4_identity(), FACTOR_SHEAR, .depth_scale = 1};
}

/* Begins a parent, unless the factor can act after all that the open node has. */
static void make_room(struct placement *placement, enum factor factor) {
    factor = factor == FACTOR_SHEAR ? FACTOR_ROTATION : factor;
    if (factor <= placement->filled) {
        placement->holds_still = false;
        uint32_t child = json_end(placement->json);
        json_put(json_begin(&placement->exporter->asset, LIST_NODES), "'children':[%u],", child);
    }
    placement->filled = factor;
}

static void flush(struct placement *placement) {
    struct exporter *e = placement->exporter;
    if (placement->ignores_w) {
        placement->pending.row[3] = (vec4){0, 0, 0, 1};
    }
    if (e->layer_gap > 0) {
        keep_layers(&placement->pending, false);
        placement->depth_scale *= placement->pending.row[2].z / placement->pending.row[3].w;
    }
    if (placement->json != NULL) {
        struct affine matrix = affine_of(&placement->pending);
        struct decomposition parts = decompose(&matrix);
        e->lost[LOSS_PROJECTIVE] |= matrix.is_projective;
        for (enum factor i = 0; i < FACTORS; i++) {
            if (!factor_is_identity(i, parts.factors[i])) {
                make_room(placement, i);
                put_value(placement->json, factor_names[i], parts.factors[i], factor_width(i));
            }
        }
    }
    placement->pending = mat4_identity();
}

uint32_t placement_end(struct placement *placement) {
    flush(placement);
    return placement->json == NULL ? FMT_NONE : json_end(placement->json);
}

void place_matrix(struct placement *placement, const mat4 *matrix) {
    placement->pending = mat4_mul(matrix, &placement->pending);
}

void place_property(struct placement *placement, enum factor factor, struct property property) {
    flush(placement);
    if (placement->json != NULL) {
        if (placement->holds_still && property.animated && placement->exporter->ticks > 0) {
            placement->filled = FACTOR_TRANSLATION;
        }
        make_room(placement, factor);
        property.width = (uint8_t)factor_width(factor);
        put_property(placement->exporter, placement->json, factor_names[factor], &property);
    }
}

void place_layer(struct placement *placement, double height) {
    flush(placement);
    make_room(placement, FACTOR_TRANSLATION);
    put_value(placement->json, factor_names[FACTOR_TRANSLATION], (vec4){0, 0, height, 0}, 3);
}

/* ---- Steps ---- */

static vec4 sample_factor(struct exporter *e, const struct property *property) {
    struct affine matrix = step_matrix(e, property->subject, property->index);
    e->lost[LOSS_PROJECTIVE] |= matrix.is_projective;
    return property->field == FACTOR_TRANSLATION ? vec4_from(matrix.origin, 0)
                                                 : decompose(&matrix).factors[property->field];
}

static vec4 sample_vector(struct exporter *e, const struct property *property) {
    const struct fmt_step *step = property->subject;
    double scratch[FMT_MAX_TUPLE];
    const double *values = step_values(e, step, scratch);
    return (vec4){values[0], values[1], e->layer_gap > 0 ? step->kind == FMT_STEP_SCALE : values[2],
                  0};
}

static vec4 sample_turn(struct exporter *e, const struct property *property) {
    const struct fmt_step *step = property->subject;
    double scratch[FMT_MAX_TUPLE];
    const double *values = step_values(e, step, scratch);
    vec3 axis = step->kind == FMT_STEP_ROTATE ? vec3_from_doubles(values + 1) : (vec3){0, 0, 1};
    double most = vec3_largest(vec3_abs(axis));
    return vec4_from(vec3_unit((vec3){axis.x / most, axis.y / most, axis.z / most}), values[0]);
}

static bool has_still_axis(const struct fmt_tables *tables, const struct fmt_step *step) {
    const uint32_t *references = tables->references + (step->arguments ^ FMT_ANIMATED);
    return step->kind == FMT_STEP_ROTATE_Z ||
           !((references[1] | references[2] | references[3]) & FMT_ANIMATED);
}

static void place_moving_matrix(struct placement *placement, const struct fmt_step *step,
                                uint32_t instance) {
    struct exporter *e = placement->exporter;
    struct moving_matrix matrix = {step, instance, .tracks = {FMT_NONE, FMT_NONE, FMT_NONE}};
    for (enum factor i = e->behaviors[instance].shears ? FACTOR_SHEAR : FACTOR_SCALE; i < FACTORS;
         i++) {
        struct property property = {sample_factor,    step,           instance,
                                    (uint8_t)i,       factor_kind(i), (uint8_t)factor_width(i),
                                    .animated = true, .is_step = true};
        place_property(placement, i, property);
        if (i < FACTOR_TRANSLATION && placement->json != NULL) {
            matrix.tracks[i] = track_for(e, &property);
        }
    }
    matrices_add(e, matrix);
}

static void place_moving_step(struct placement *placement, const struct fmt_step *step,
                              uint32_t instance) {
    struct property property = {sample_vector, step, instance, .animated = true, .is_step = true};
    if (step->kind == FMT_STEP_TRANSLATE || step->kind == FMT_STEP_SCALE) {
        place_property(placement, step->kind == FMT_STEP_SCALE ? FACTOR_SCALE : FACTOR_TRANSLATION,
                       property);
    } else if (step->kind >= FMT_STEP_AFFINE) {
        place_moving_matrix(placement, step, instance);
    } else {
        bool is_turn = has_still_axis(placement->exporter->tables, step);
        property.sample = is_turn ? sample_turn : sample_factor;
        property.kind = is_turn ? VALUE_TURN : VALUE_QUATERNION;
        property.field = FACTOR_ROTATION;
        place_property(placement, FACTOR_ROTATION, property);
    }
}

/* ---- Instances ---- */

static vec4 sample_jiggle(struct exporter *e, const struct property *property) {
    return (vec4){0, 0, 1, edits_jiggle_angle(&e->view->edits, property->index)};
}

static void place_jiggle(struct placement *placement, element_id element) {
    const struct edit *edit = edits_find(&placement->exporter->view->edits, element);
    if (edit != NULL && edit->jiggles.count > 0) {
        place_property(
            placement, FACTOR_ROTATION,
            (struct property){
                .sample = sample_jiggle, .index = element, .kind = VALUE_TURN, .animated = true});
    }
}

static void place_transformation(struct placement *placement, element_id element) {
    struct fmt_transformation own =
        edits_transformation(&placement->exporter->view->edits, element);
    mat4 matrix = transform_matrix(&own);
    place_matrix(placement, &matrix);
}

static vec4 sample_presence(struct exporter *e, const struct property *property) {
    double scale = e->pose->instances[property->index].lod != LOD_NONE;
    return (vec4){scale, scale, scale, 0};
}

void place_steps(struct placement *placement, uint32_t instance) {
    struct exporter *e = placement->exporter;
    const struct fmt_instance *record = &e->tables->instances[instance];
    const struct behavior *behavior = &e->behaviors[instance];
    flush(placement);
    placement->ignores_w = ignores_w(e, instance);
    if (behavior->lods & 1 << LOD_NONE) {
        place_property(placement, FACTOR_SCALE,
                       (struct property){.sample = sample_presence,
                                         .index = instance,
                                         .kind = VALUE_SWITCH,
                                         .animated = true});
    }
    place_jiggle(placement, record->child);
    place_transformation(placement, record->child);
    place_jiggle(placement, e->tables->nodes_count + instance);
    for (uint32_t i = 0; i < record->step_count; i++) {
        const struct fmt_step *step = &e->tables->steps[record->first_step + i];
        double scratch[FMT_MAX_TUPLE];
        if (exporter_animates(e, step->arguments)) {
            place_moving_step(placement, step, instance);
        } else {
            transform_step(&placement->pending, step->kind, step_values(e, step, scratch));
        }
    }
    place_transformation(placement, e->tables->nodes_count + instance);
}
