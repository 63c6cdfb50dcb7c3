#include "runtime/pose/place.h"

#include "runtime/math/transform.h"

#include <string.h>

/* An element's jiggle acts before `own`, and the transformation that an editor shows acts after. */
static mat4 with_edits(const struct edits *edits, element_id element, const mat4 *own) {
    struct fmt_transformation transformation = edits_transformation(edits, element);
    mat4 outer = transform_matrix(&transformation);
    mat4 edited = mat4_mul(&outer, own);
    if (edits_find(edits, element) == NULL) {
        return edited;
    }
    mat4 jiggle = mat4_rotation(edits_jiggle_angle(edits, element), (vec3){0, 0, 1});
    return mat4_mul(&edited, &jiggle);
}

/* Returns whether a step depends on t. */
static bool apply_steps(const struct pose *pose, const struct fmt_instance *record, mat4 *local) {
    const struct fmt_step *steps = pose->tables->steps + record->first_step;
    bool animated = false;
    for (uint32_t i = 0; i < record->step_count; i++) {
        double scratch[FMT_MAX_TUPLE];
        const double *arguments =
            pose_tuple(pose, steps[i].arguments, fmt_step_arguments[steps[i].kind], scratch);
        if (i == 0 && steps[i].kind == FMT_STEP_AFFINE) {
            memcpy(local, arguments, 3 * sizeof(vec4));
        } else {
            transform_step(local, steps[i].kind, arguments);
        }
        animated |= fmt_is_animated(steps[i].arguments);
    }
    return animated;
}

static void apply_edits(const struct edits *edits, uint32_t instance, mat4 *local) {
    const struct fmt_tables *tables = edits->tables;
    uint32_t child = tables->instances[instance].child;
    if (edits_find(edits, tables->nodes_count + instance) != NULL) {
        *local = with_edits(edits, tables->nodes_count + instance, local);
    }
    if (tables->nodes[child].transformation != FMT_NONE || edits_find(edits, child) != NULL) {
        mat4 identity = mat4_identity();
        mat4 inner = with_edits(edits, child, &identity);
        *local = mat4_mul(local, &inner);
    }
}

/* Stores the instance's matrix, and returns whether it is finite. */
static bool compose(struct pose *pose, const struct edits *edits, uint32_t instance) {
    const struct fmt_instance *record = &pose->tables->instances[instance];
    struct pose_instance *placed = &pose->instances[instance];
    mat4 local = mat4_identity();
    placed->animated = apply_steps(pose, record, &local) || fmt_is_animated(record->color) ||
                       fmt_is_animated(record->lod);
    apply_edits(edits, instance, &local);
    memcpy(pose->top_rows[instance], local.row, sizeof pose->top_rows[instance]);
    placed->projective = !mat4_is_affine(&local);
    if (placed->projective) {
        pose->bottom_rows[instance] = local.row[3];
    }
    return mat4_is_finite(&local);
}

static enum lod own_lod(const struct pose *pose, const struct fmt_instance *record) {
    double scratch = 0;
    return record->lod == FMT_NONE
               ? LOD_FULL
               : (enum lod)clamp_to(*pose_tuple(pose, record->lod, 1, &scratch), 0, LOD_FULL);
}

bool place_is_switched_off(const struct pose *pose, uint32_t instance) {
    const struct fmt_instance *record = &pose->tables->instances[instance];
    return pose_tuple_is_finite(pose, record->lod, 1) && own_lod(pose, record) == LOD_NONE;
}

/* It keeps the first, whichever thread finds each. */
static void note_broken(struct pose *pose, uint32_t instance) {
    uint32_t first = FMT_NONE;
    while (instance < first &&
           !atomic_compare_exchange_weak(&pose->broken_instance, &first, instance)) {
    }
}

void place_instance(struct pose *pose, const struct edits *edits, uint32_t instance, bool afresh) {
    const struct fmt_instance *record = &pose->tables->instances[instance];
    const struct pose_node *child = &pose->nodes[record->child];
    struct pose_instance *placed = &pose->instances[instance];
    if (!afresh && !placed->animated && !child->traits.animated) {
        return;
    }
    if (child->traits.part && place_is_switched_off(pose, instance)) {
        /* Nine in ten of a moving number's glyphs are, and need no matrix. */
        *placed = (struct pose_instance){.animated = fmt_is_animated(record->lod)};
        return;
    }
    bool finite = compose(pose, edits, instance) && pose_tuple_is_finite(pose, record->color, 3) &&
                  pose_tuple_is_finite(pose, record->lod, 1);
    bool transparent = false;
    if (pose->tables->opacities_count > 0) {
        fmt_tuple opacity = pose->tables->opacities[instance];
        placed->animated |= fmt_is_animated(opacity);
        finite &= pose_tuple_is_finite(pose, opacity, 1);
        transparent = pose_opacity(pose, instance) == 0;
    }
    finite &= child->traits.finite;
    if (!finite) {
        note_broken(pose, instance);
    }
    bool shows = finite && !edits_hides_instance(edits, instance);
    placed->lod = (uint8_t)(shows ? own_lod(pose, record) : LOD_NONE);
    if (child->traits.part && placed->lod != LOD_NONE) {
        placed->lod = LOD_FULL; /* how it is drawn is the whole leaf's affair */
    }
    placed->has_geometry = placed->lod != LOD_NONE && !transparent && child->shapes > 0;
}
