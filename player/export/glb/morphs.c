#include "player/export/glb/morphs.h"

#include "format/limits.h"
#include "player/export/glb/tracks.h"

#include <stdlib.h>
#include <string.h>

/* The most that a coordinate may be wrong by: of a position, as a share of the mesh's radius. */
static const double TOLERANCES[MORPHING_ATTRIBUTES] = {5e-4, 5e-2, 2e-3};

/* A form is the attributes that move, one after another, each in units of its tolerance. The basis
 * grows by Gram and Schmidt's process, whenever a frame's form lies too far outside it. */
struct deformation {
    uint32_t mesh;
    struct morph *morph;
    double units[MORPHING_ATTRIBUTES];
    size_t size;    /* of a form */
    size_t most;    /* targets */
    int64_t stride; /* pictures from key to key */
    bool is_done, has_overflowed;
    ARRAY(float) forms;    /* the first frame's, the basis, and room for one more */
    ARRAY(double) squares; /* of each target's length */
    ARRAY(float) times;    /* of the keys */
    ARRAY(float)
    weights; /* for each key, how many targets there were then, and a weight for each */
};

typedef ARRAY(struct deformation) deformation_list;

static void read_form(const struct exporter *e, const struct deformation *d, float *form) {
    struct shape_mesh mesh = shape_mesh_at(e->pose, d->mesh);
    memset(form, 0, d->size * sizeof *form);
    for (enum attribute k = 0; k < MORPHING_ATTRIBUTES; k++) {
        for (uint32_t i = 0; d->morph->moves[k] && i < mesh.record->vertex_count; i++, form += 3) {
            store_vector(form, vec3_scale(vertex_value(&mesh, k, i), 1 / d->units[k]));
        }
    }
}

enum {
    LANES = 8 /* loops of this length are vectorised; a form is padded to a multiple of it */
};

static double dot(const float *a, const float *b, size_t size) {
    double sums[LANES] = {0};
    for (size_t i = 0; i < size; i += LANES) {
        for (size_t k = 0; k < LANES; k++) {
            sums[k] += (double)a[i + k] * b[i + k];
        }
    }
    for (size_t k = 1; k < LANES; k++) {
        sums[0] += sums[k];
    }
    return sums[0];
}

/* Takes factor·b from a. */
static void subtract(float *restrict a, float factor, const float *restrict b, size_t size) {
    for (size_t i = 0; i < size; i += LANES) {
        for (size_t k = 0; k < LANES; k++) {
            a[i + k] -= factor * b[i + k];
        }
    }
}

static bool is_negligible(const float *form, size_t size) {
    size_t i = 0;
    while (i < size && !(fabsf(form[i]) > 1)) {
        i++;
    }
    return i == size;
}

/* Targets keep the size at which they were found, so weights are near to -1..1. */
static void add_key(struct exporter *e, struct deformation *d, double time) {
    size_t count = d->squares.count;
    if (!asset_check(&e->asset, ARRAY_RESERVE(&d->forms, d->size) &&
                                    ARRAY_RESERVE(&d->weights, count + 2) &&
                                    ARRAY_PUSH(&d->times, (float)time))) {
        return;
    }
    float *form = d->forms.items + d->forms.count;
    float *weights = d->weights.items + d->weights.count + 1;
    read_form(e, d, form);
    subtract(form, 1, d->forms.items, d->size);
    for (size_t i = 0; i < count; i++) {
        const float *target = d->forms.items + (i + 1) * d->size;
        weights[i] = (float)float_range(dot(form, target, d->size) / d->squares.items[i]);
        subtract(form, weights[i], target, d->size);
    }
    if (!is_negligible(form, d->size) &&
        asset_check(&e->asset, ARRAY_PUSH(&d->squares, dot(form, form, d->size)))) {
        weights[count++] = 1;
        d->forms.count += d->size;
        d->has_overflowed = count > d->most;
    }
    weights[-1] = (float)count;
    d->weights.count += count + 1;
}

static void write_targets(struct exporter *e, struct deformation *d) {
    uint32_t vertices = e->tables->meshes[d->mesh].vertex_count;
    d->morph->first = e->asset.lists[LIST_ACCESSORS].count;
    for (uint32_t target = 0; target < d->morph->count; target++) {
        float *values = d->forms.items + (target + 1) * d->size;
        for (enum attribute k = 0; k < MORPHING_ATTRIBUTES; k++) {
            if (d->morph->moves[k]) {
                for (size_t i = 0; i < 3 * (size_t)vertices; i++) {
                    values[i] = (float)float_range(values[i] * d->units[k]);
                }
                asset_attribute(&e->asset, values, vertices, 3, k == ATTRIBUTE_POSITION);
                values += 3 * (size_t)vertices;
            }
        }
    }
}

static void write_weights(struct exporter *e, const struct deformation *d) {
    size_t width = d->morph->count;
    float *rows = calloc(d->times.count, width * sizeof *rows);
    if (asset_check(&e->asset, rows != NULL)) {
        const float *key = d->weights.items;
        for (size_t i = 0; i < d->times.count; i++, key += 1 + (size_t)key[0]) {
            memcpy(rows + i * width, key + 1, (size_t)key[0] * sizeof *rows);
        }
        size_t start = asset_offset(&e->asset);
        d->morph->curve = curve_write(&e->asset, start, d->times.items, d->times.count, rows,
                                      d->times.count * width, 1, false);
        asset_view(&e->asset, start, TARGET_NONE);
    }
    free(rows);
}

/* False if the mesh needs too many targets, and has to start again with half the keys. */
static bool finish_deformation(struct exporter *e, struct deformation *d) {
    if (d->has_overflowed) {
        e->lost[LOSS_DEFORMATION] = true;
        d->has_overflowed = false;
        d->stride *= 2;
        d->forms.count = d->size;
        d->squares.count = d->times.count = d->weights.count = 0;
        return false;
    }
    d->morph->count = (uint32_t)d->squares.count;
    if (d->morph->count > 0) {
        write_targets(e, d);
        write_weights(e, d);
    }
    return true;
}

/* One pass over time serves all the meshes. False if some need another. */
static bool follow(struct exporter *e, const deformation_list *list) {
    int64_t end = e->timeline->count;
    for (int64_t picture = 0; picture <= end && exporter_is_sound(e); picture++) {
        for (struct deformation *d = list->items; d < list->items + list->count; d++) {
            if (!d->is_done && !d->has_overflowed && (picture % d->stride == 0 || picture == end)) {
                scene_evaluate(e->view, timeline_t(e->timeline, picture));
                if (deform_mesh(&e->view->pose, d->mesh)) {
                    add_key(e, d, timeline_seconds(e->timeline, picture));
                }
            }
        }
    }
    bool are_done = true;
    for (struct deformation *d = list->items; d < list->items + list->count; d++) {
        d->is_done = d->is_done || !exporter_is_sound(e) || finish_deformation(e, d);
        are_done &= d->is_done;
    }
    return are_done;
}

static void start_deformation(struct exporter *e, uint32_t mesh, deformation_list *list) {
    struct fmt_mesh_extension extension = fmt_mesh_extension(e->tables, mesh);
    const struct fmt_mesh *record = &e->tables->meshes[mesh];
    struct deformation d = {.mesh = mesh, .morph = &e->morphs[mesh], .stride = 1};
    bool *moves = d.morph->moves;
    moves[ATTRIBUTE_POSITION] = true; /* so that no primitive has an empty target */
    moves[ATTRIBUTE_NORMAL] =
        !view_is_flat(e->view) && (extension.normals & extension.welds) != FMT_NONE;
    moves[ATTRIBUTE_COLOR] = extension.colors != FMT_NONE;
    for (enum attribute k = 0; k < MORPHING_ATTRIBUTES; k++) {
        d.size += moves[k] * (size_t)3 * record->vertex_count;
        d.units[k] = TOLERANCES[k];
    }
    d.size += -d.size % LANES;
    d.units[ATTRIBUTE_POSITION] *= record->radius > 0 ? record->radius : 1;
    d.most = (size_t)clamp_to((double)LIMIT_GLB_TARGET_VERTICES / record->vertex_count, 1,
                              LIMIT_GLB_TARGETS);
    if (asset_check(&e->asset, ARRAY_RESERVE(list, 1) && ARRAY_RESERVE(&d.forms, d.size) &&
                                   d.forms.items != NULL)) {
        read_form(e, &d, d.forms.items);
        d.forms.count = d.size;
        list->items[list->count++] = d;
    }
}

static void write_other_form(struct exporter *e, uint32_t index) {
    struct shape_mesh mesh = shape_mesh_at(e->pose, index);
    struct shape_mesh other = mesh;
    other.positions = mesh.morph_positions;
    other.normals = mesh.morph_normals;
    uint32_t count = mesh.record->vertex_count;
    struct morph *morph = &e->morphs[index];
    *morph = (struct morph){1,
                            e->asset.lists[LIST_ACCESSORS].count,
                            FMT_NONE,
                            {true, other.normals != mesh.normals && !view_is_flat(e->view)}};
    float *changes = calloc(count, 3 * sizeof *changes);
    for (enum attribute k = 0; morph->moves[k] && asset_check(&e->asset, changes != NULL); k++) {
        for (uint32_t i = 0; changes != NULL && i < count; i++) {
            store_vector(changes + 3 * (size_t)i,
                         vec3_sub(vertex_value(&other, k, i), vertex_value(&mesh, k, i)));
        }
        asset_attribute(&e->asset, changes, count, 3, k == ATTRIBUTE_POSITION);
    }
    free(changes);
}

void morphs_write(struct exporter *e) {
    deformation_list list = {0};
    for (uint32_t i = 0; i < e->tables->nodes_count; i++) {
        uint32_t mesh = e->tables->nodes[i].first;
        if (e->tables->nodes[i].kind != FMT_MESH || e->copies[i] == 0 ||
            e->tables->meshes[mesh].vertex_count == 0 || e->morphs[mesh].moves[0]) {
            continue;
        }
        deform_mesh(&e->view->pose, mesh);
        if (e->tables->meshes[mesh].morph_positions != FMT_NONE) {
            write_other_form(e, mesh);
        } else if (pose_deformed(e->pose, mesh) != NULL && e->ticks > 0) {
            start_deformation(e, mesh, &list);
        }
    }
    while (list.count > 0 && !follow(e, &list)) {
    }
    exporter_seek(e, 0);
    for (size_t i = 0; i < list.count; i++) {
        deform_mesh(&e->view->pose, list.items[i].mesh);
        free(list.items[i].forms.items);
        free(list.items[i].squares.items);
        free(list.items[i].times.items);
        free(list.items[i].weights.items);
    }
    free(list.items);
}

void morph_put_targets(struct list *json, const struct morph *morph,
                       const bool wanted[MORPHING_ATTRIBUTES]) {
    uint32_t accessor = morph->first;
    for (uint32_t target = 0; target < morph->count; target++) {
        json_put(json, "%s{", target == 0 ? "'targets':[" : "");
        for (enum attribute k = 0; k < MORPHING_ATTRIBUTES; k++) {
            if (morph->moves[k] && wanted[k]) {
                json_put(json, "'%s':%u,", attribute_name(k), accessor);
            }
            accessor += morph->moves[k];
        }
        json_put(json, "}%s,", target + 1 == morph->count ? "]" : "");
    }
}

static vec4 sample_weight(struct exporter *e, const struct property *property) {
    return (vec4){shape_mesh(e->pose, property->subject).weight, 0, 0, 0};
}

void morph_put_weights(struct exporter *e, struct list *json, const struct fmt_node *node) {
    const struct morph *morph = &e->morphs[node->first];
    if (morph->count > 0 && morph->curve != FMT_NONE) {
        put_channel(json, "weights", morph->curve);
    } else if (morph->count > 0) {
        put_property(e, json, "weights",
                     &(struct property){sample_weight, node, 0, 0, VALUE_WEIGHTS, 1,
                                        .animated = fmt_is_animated(node->parameters)});
    }
}
