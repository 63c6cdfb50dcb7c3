#include "player/render/raster/runs.h"

struct triangle_runs runs_start(const struct viewport *viewport, const struct pose *pose,
                                const struct shape_mesh *mesh, const mat4 *clip) {
    double overshoot = max_of(max_of(-mesh->weight, mesh->weight - 1), 0);
    return (struct triangle_runs){.viewport = viewport,
                                  .clip = clip,
                                  .record = mesh->record,
                                  .bounds = overshoot > 0 ? shape_mesh_at(pose, mesh->index).bounds
                                                          : mesh->bounds,
                                  .overshoot = overshoot};
}

/* A bound holds both forms of a morph, so a whole step of the weight moves no vertex by more than
 * the bound's size. */
static struct box box_of(const struct triangle_runs *runs, const struct fmt_bound *bound) {
    vec3 origin = vec3_from_doubles(runs->record->origin);
    vec3 min = vec3_from_floats(bound->min);
    vec3 max = vec3_from_floats(bound->max);
    vec3 spread = vec3_scale(vec3_sub(max, min), runs->overshoot);
    return (struct box){vec3_add(origin, vec3_sub(min, spread)),
                        vec3_add(origin, vec3_add(max, spread))};
}

bool runs_next(struct triangle_runs *runs) {
    if (runs->bounds == NULL) {
        runs->first = runs->end;
        runs->end = runs->record->triangle_count;
        return runs->first < runs->end;
    }
    while (runs->next_bound < runs->record->bound_count) {
        const struct fmt_bound *bound = &runs->bounds[runs->next_bound++];
        struct box box = box_of(runs, bound);
        if (!viewport_meets(runs->viewport, &box, runs->clip)) {
            runs->next_bound = bound->count > 0 ? runs->next_bound : bound->first;
        } else if (bound->count > 0) {
            runs->first = bound->first;
            runs->end = runs->first + bound->count;
            return true;
        }
    }
    return false;
}
