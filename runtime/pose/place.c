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

static mat4 compose(struct pose *pose, const struct edits *edits, uint32_t instance) {
    const struct fmt_tables *tables = pose->tables;
    const struct fmt_instance *record = &tables->instances[instance];
    bool animated = fmt_is_animated(record->color) || fmt_is_animated(record->lod);
    mat4 local = mat4_identity();
    for (uint32_t i = record->first_step; i < record->first_step + record->step_count; i++) {
        const struct fmt_step *step = &tables->steps[i];
        double scratch[FMT_MAX_TUPLE];
        transform_step(&local, step->kind,
                       pose_tuple(pose, step->arguments, fmt_step_arguments[step->kind], scratch));
        animated |= fmt_is_animated(step->arguments);
    }
    pose->marks[instance].animated = animated;
    if (edits_find(edits, tables->nodes_count + instance) != NULL) {
        local = with_edits(edits, tables->nodes_count + instance, &local);
    }
    if (tables->nodes[record->child].transformation != FMT_NONE ||
        edits_find(edits, record->child) != NULL) {
        mat4 identity = mat4_identity();
        mat4 child = with_edits(edits, record->child, &identity);
        local = mat4_mul(&local, &child);
    }
    return local;
}

static void store(struct pose *pose, uint32_t instance, const mat4 *local) {
    memcpy(pose->top_rows[instance], local->row, sizeof pose->top_rows[instance]);
    pose->marks[instance].projective = !mat4_is_affine(local);
    if (pose->marks[instance].projective) {
        pose->bottom_rows[instance] = local->row[3];
    }
}

static enum lod own_lod(const struct pose *pose, const struct fmt_instance *record) {
    double scratch = 0;
    return record->lod == FMT_NONE
               ? LOD_FULL
               : (enum lod)clamp_to(*pose_tuple(pose, record->lod, 1, &scratch), 0, LOD_FULL);
}

mat4 place_instance(struct pose *pose, const struct edits *edits, uint32_t instance, bool afresh) {
    const struct fmt_instance *record = &pose->tables->instances[instance];
    bool stale = afresh || pose->marks[instance].animated;
    mat4 local = stale ? compose(pose, edits, instance) : pose_local(pose, instance);
    if (stale) {
        store(pose, instance, &local);
    }
    bool finite = mat4_is_finite(&local) && pose_tuple_is_finite(pose, record->color, 3) &&
                  pose_tuple_is_finite(pose, record->lod, 1);
    if (!finite && pose->non_finite_line == 0) {
        pose->non_finite_line = record->line;
    }
    bool shows = finite && pose->nodes[record->child].sound &&
                 !edits_is_hidden(edits, pose->tables->nodes_count + instance) &&
                 !edits_is_hidden(edits, record->child);
    pose->marks[instance].lod = (uint8_t)(shows ? own_lod(pose, record) : LOD_NONE);
    return local;
}
