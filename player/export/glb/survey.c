#include "player/export/glb/survey.h"

#include "player/export/glb/steps.h"

#include <string.h>

/* Shares of the view's extent. A depth buffer tells such layers apart even in perspective. */
static const double LAYER_GAP = 1e-4;
static const double THICKEST_STACK = 1e-2;

/* A z within this share of the size of what it moves counts as 0. */
static const double NEARLY_FLAT = 1e-8;

static bool leaves_plane(const mat4 *m) {
    double size = vec3_length(vec4_xyz(m->row[0])) + vec3_length(mat4_origin(m));
    return hypot(hypot(m->row[2].x, m->row[2].y), m->row[2].w) > NEARLY_FLAT * size;
}

void survey_graph(struct exporter *e) {
    for (uint32_t i = 0; i < e->tables->nodes_count; i++) {
        const struct fmt_node *node = &e->tables->nodes[i];
        e->holds_shapes[i] = is_shape(node);
        for (uint32_t k = 0; k < node->count; k++) {
            e->holds_shapes[i] |= e->holds_shapes[e->tables->instances[node->first + k].child];
        }
    }
}

void survey_moment(struct exporter *e) {
    for (uint32_t i = 0; i < e->tables->instances_count; i++) {
        struct behavior *behavior = &e->behaviors[i];
        const struct pose_instance *placed = &e->pose->instances[i];
        float opacity = (float)pose_opacity(e->pose, i);
        behavior->fades |= behavior->lods != 0 && opacity != behavior->opacity;
        behavior->vanishes |= opacity == 0;
        behavior->opacity = fmaxf(opacity, behavior->opacity);
        behavior->lods |= (uint8_t)(1 << placed->lod);
        if (placed->lod != LOD_NONE) {
            mat4 local = pose_local(e->pose, i);
            behavior->tilts |= view_is_flat(e->view) && leaves_plane(&local);
            behavior->shears = behavior->shears || (e->ticks > 0 && steps_shear(e, i));
        }
    }
}

double survey_copies(struct exporter *e) {
    const struct fmt_tables *tables = e->tables;
    double sum = 0;
    memset(e->copies, 0, tables->nodes_count * sizeof *e->copies);
    e->copies[tables->nodes_count - 1] = survey_shows(e, fmt_root_instance(tables));
    for (uint32_t i = tables->nodes_count; i-- > 0;) {
        const struct fmt_node *node = &tables->nodes[i];
        for (uint32_t k = node->first; k - node->first < node->count; k++) {
            e->copies[tables->instances[k].child] += survey_shows(e, k) ? e->copies[i] : 0;
        }
        sum += e->copies[i];
    }
    return sum;
}

size_t survey_name_bytes(const struct exporter *e) {
    const struct fmt_tables *tables = e->tables;
    size_t sum = 0;
    for (uint32_t i = 0; i < tables->nodes_count; i++) {
        const struct fmt_node *node = &tables->nodes[i];
        for (uint32_t k = node->first; k - node->first < node->count; k++) {
            size_t copies = survey_shows(e, k) ? (size_t)e->copies[i] : 0;
            sum += copies * strlen(tables->strings + tables->instances[k].name);
        }
    }
    return sum;
}

double survey_layer_gap(const struct exporter *e) {
    double shapes = 0;
    bool is_plane = true;
    for (uint32_t i = 0; i < e->tables->instances_count; i++) {
        is_plane &= !e->behaviors[i].tilts;
    }
    for (uint32_t i = 0; i < e->tables->nodes_count; i++) {
        const struct box *box = &e->pose->nodes[i].box;
        if (e->copies[i] > 0 && e->tables->nodes[i].kind != FMT_GROUP) {
            shapes += e->copies[i];
            is_plane &= box_is_empty(box) ||
                        max_of(-box->min.z, box->max.z) <= NEARLY_FLAT * vec3_length(box_half(box));
        }
    }
    return is_plane ? fmt_settings_of(e->tables).extent * min_of(LAYER_GAP, THICKEST_STACK / shapes)
                    : 0;
}
