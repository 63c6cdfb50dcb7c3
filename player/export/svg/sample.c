/* Plays the scene twice: to find how large each node shows, and then to record what changes. */
#include "player/export/svg/writer.h"

#include <string.h>

/* In pixels, and as a share of a node's own size, since a viewer may magnify the picture. */
static const double PIXEL_TOLERANCE = 0.02;
static const double SHARE_TOLERANCE = 1e-3;

/* A mesh that deforms is written again for each key, so a coarser one is worth this many pixels. */
static const double APPROXIMATION_PIXELS = 0.25;

double svg_tolerance(const struct svg *svg, uint32_t node) {
    const struct node_facts *facts = &svg->nodes[node];
    return fmin(PIXEL_TOLERANCE / facts->scale, SHARE_TOLERANCE * facts->reach);
}

static void go_to(struct svg *svg, size_t sample) {
    int64_t picture = (int64_t)(sample / 2);
    double t = timeline_t(svg->timeline, picture);
    scene_evaluate(svg->document->view,
                   sample % 2 == 0 ? t : (t + timeline_t(svg->timeline, picture + 1)) / 2);
    pose_enclose(svg->pose);
}

/* ---- Sizes ---- */

bool svg_mixes_depth(const mat4 *m) {
    return fabs(m->row[0].z) + fabs(m->row[1].z) > 1e-9 * (fabs(m->row[2].z) + 1) ||
           !mat4_is_affine(m);
}

double svg_stretch(const mat4 *m) {
    if (svg_mixes_depth(m)) {
        return hull_radius_after(&(struct hull){.half = {1, 1, 1}, .radius = 1}, m) /
               fabs(m->row[3].w);
    }
    vec4 x = m->row[0];
    vec4 y = m->row[1];
    return (hypot(x.x + y.y, y.x - x.y) + hypot(x.x - y.y, y.x + x.y)) / 2;
}

static void pass_scale_down(struct svg *svg, uint32_t instance, double above) {
    if (svg->pose->instances[instance].has_geometry) {
        struct node_facts *child = &svg->nodes[svg->tables->instances[instance].child];
        mat4 local = pose_local(svg->pose, instance);
        child->scale_now = fmax(child->scale_now, above * svg_stretch(&local));
    }
}

static void measure(struct svg *svg, double pixels_per_unit) {
    const struct fmt_tables *tables = svg->tables;
    pass_scale_down(svg, fmt_root_instance(tables), pixels_per_unit);
    for (uint32_t i = tables->nodes_count; i-- > 0;) {
        struct node_facts *facts = &svg->nodes[i];
        const struct hull *hull = &svg->pose->nodes[i].hull;
        if (facts->scale_now == 0) {
            continue;
        }
        facts->scale = fmax(facts->scale, facts->scale_now);
        facts->reach =
            fmax(facts->reach, hull_is_bounded(hull) ? vec3_length(hull->center) + hull->radius
                                                     : 1e3 / facts->scale_now);
        facts->pixels = fmax(facts->pixels, 2 * hull->radius * facts->scale_now);
        for (uint32_t k = 0; k < tables->nodes[i].count; k++) {
            pass_scale_down(svg, tables->nodes[i].first + k, facts->scale_now);
        }
        facts->scale_now = 0;
    }
}

/* ---- What to record ---- */

static struct track *new_tracks(struct svg *svg, size_t count) {
    struct track *tracks =
        (struct track *)svg_allocate_numbers(svg, count * (sizeof *tracks / sizeof(double)));
    for (size_t i = 0; i < count; i++) {
        tracks[i].first = NAN;
    }
    return tracks;
}

static uint32_t choose_mesh(const struct svg *svg, uint32_t mesh, double pixels) {
    while (pose_deformed(svg->pose, mesh) != NULL && !svg->document->view->exact) {
        struct fmt_approximation coarser = fmt_approximation(svg->tables, mesh);
        if (coarser.mesh == FMT_NONE ||
            !(fmaxf(coarser.error[0], coarser.error[1]) * pixels <= APPROXIMATION_PIXELS)) {
            break;
        }
        mesh = coarser.mesh;
    }
    return mesh;
}

static void plan_node(struct svg *svg, uint32_t number) {
    const struct fmt_node *node = &svg->tables->nodes[number];
    struct node_facts *facts = &svg->nodes[number];
    if (node->kind == FMT_SPHERE) {
        facts->vertices = new_tracks(svg, 1);
    } else if (node->kind == FMT_MESH) {
        facts->mesh = choose_mesh(svg, node->first, facts->pixels);
        if (pose_deformed(svg->pose, facts->mesh) != NULL || node->parameters != FMT_NONE) {
            facts->vertices =
                new_tracks(svg, 3 * (size_t)svg->tables->meshes[facts->mesh].vertex_count);
        }
    }
    if (svg->document->boxes) {
        facts->box = new_tracks(svg, 6);
    }
}

static void plan_instance(struct svg *svg, uint32_t instance) {
    const struct fmt_tables *tables = svg->tables;
    const struct edits *edits = &svg->document->view->edits;
    uint32_t child = tables->instances[instance].child;
    if (svg->pose->instances[instance].animated ||
        (tables->nodes[child].kind != FMT_GROUP && svg->pose->nodes[child].traits.animated) ||
        edits_find(edits, child) != NULL ||
        edits_find(edits, tables->nodes_count + instance) != NULL) {
        svg->instances[instance] = new_tracks(svg, INSTANCE_TRACKS);
    }
    if (tables->instances[instance].lod != FMT_NONE && svg->nodes[child].box == NULL) {
        svg->nodes[child].box = new_tracks(svg, 6);
    }
}

/* ---- Recording ---- */

/* While a thing is not shown, its value is NaN, and its track holds still. */
static void record(struct svg *svg, struct track *track, size_t sample, double value) {
    if (isnan(track->first) || !isfinite(value)) {
        track->first = isnan(track->first) && isfinite(value) ? value : track->first;
        value = track_at(track, sample == 0 ? 0 : sample - 1);
    }
    if (track->values == NULL && value != track->first && !isnan(value)) {
        track->values = svg_allocate_numbers(svg, svg->samples);
        for (size_t i = 0; i < sample; i++) {
            track->values[i] = track->first;
        }
    }
    if (track->values != NULL) {
        track->values[sample] = value;
    }
}

static void record_point(struct svg *svg, struct track *tracks, size_t sample, vec3 point,
                         bool is_shown) {
    record(svg, &tracks[0], sample, is_shown ? point.x : NAN);
    record(svg, &tracks[1], sample, is_shown ? point.y : NAN);
    record(svg, &tracks[2], sample, is_shown ? point.z : NAN);
}

static void record_node(struct svg *svg, uint32_t number, size_t sample) {
    const struct fmt_node *node = &svg->tables->nodes[number];
    const struct pose_node *state = &svg->pose->nodes[number];
    const struct node_facts *facts = &svg->nodes[number];
    bool is_shown = state->traits.finite && !box_is_empty(&state->box);
    if (facts->box != NULL) {
        record_point(svg, facts->box, sample, state->box.min, is_shown);
        record_point(svg, facts->box + 3, sample, state->box.max, is_shown);
    }
    if (facts->vertices != NULL && node->kind == FMT_SPHERE) {
        record(svg, facts->vertices, sample, shape_radius(svg->pose, node));
    } else if (facts->vertices != NULL) {
        is_shown &= deform_vertices(svg->pose, facts->mesh);
        struct shape_mesh mesh = facts->mesh == node->first ? shape_mesh(svg->pose, node)
                                                            : shape_mesh_at(svg->pose, facts->mesh);
        for (uint32_t i = 0; i < mesh.record->vertex_count; i++) {
            record_point(svg, facts->vertices + 3 * (size_t)i, sample, shape_vertex(&mesh, i),
                         is_shown);
        }
    }
}

struct surface svg_surface(struct svg *svg, const struct fmt_node *leaf, vec3 inherited) {
    struct shape_mesh mesh =
        leaf->kind == FMT_MESH ? shape_mesh(svg->pose, leaf) : (struct shape_mesh){0};
    struct surface surface;
    surface_find(&surface, &svg->surfaces, svg->pose,
                 &(struct surface_query){leaf, leaf->kind == FMT_MESH ? &mesh : NULL,
                                         pose_color(svg->pose, leaf->color, inherited), LOD_FULL});
    return surface;
}

static bool has_own_color(const struct fmt_tables *tables, const struct fmt_node *node) {
    const struct fmt_material *material =
        node->material == FMT_NONE ? NULL : &tables->materials[node->material];
    return node->color != FMT_NONE ||
           (material != NULL && (material->color != FMT_NONE || material->texture != FMT_NONE));
}

bool svg_instance_has_color(struct svg *svg, uint32_t instance) {
    const struct fmt_instance *record = &svg->tables->instances[instance];
    return record->color != FMT_NONE ||
           has_own_color(svg->tables, &svg->tables->nodes[record->child]);
}

static void read_instance(struct svg *svg, uint32_t instance, double values[INSTANCE_TRACKS]) {
    const struct fmt_instance *record = &svg->tables->instances[instance];
    const struct fmt_node *child = &svg->tables->nodes[record->child];
    mat4 local = pose_local(svg->pose, instance);
    vec3 color = color_clamp(pose_color(svg->pose, record->color, (vec3){1, 1, 1}));
    if (has_own_color(svg->tables, child)) {
        color = svg_surface(svg, child, color).line_color;
    }
    memcpy(values + TRACK_MATRIX, &local, sizeof local);
    memcpy(values + TRACK_COLOR, &color, sizeof color);
    values[TRACK_OPACITY] = pose_opacity(svg->pose, instance);
    values[TRACK_LOD] = svg->pose->instances[instance].lod;
}

static void record_instance(struct svg *svg, uint32_t instance, size_t sample) {
    double values[INSTANCE_TRACKS];
    read_instance(svg, instance, values);
    for (size_t i = 0; i < INSTANCE_TRACKS; i++) {
        record(svg, &svg->instances[instance][i], sample,
               i == TRACK_LOD || values[TRACK_LOD] != LOD_NONE ? values[i] : NAN);
    }
}

void svg_instance_at(struct svg *svg, uint32_t instance, size_t sample,
                     double values[INSTANCE_TRACKS]) {
    const struct track *tracks = svg->instances[instance];
    if (tracks == NULL) {
        read_instance(svg, instance, values);
    }
    for (size_t i = 0; tracks != NULL && i < INSTANCE_TRACKS; i++) {
        values[i] = track_at(&tracks[i], sample);
    }
}

static void record_all(struct svg *svg, size_t sample) {
    for (uint32_t i = 0; i < svg->tables->nodes_count; i++) {
        record_node(svg, i, sample);
    }
    for (uint32_t i = 0; i < svg->tables->instances_count; i++) {
        if (svg->instances[i] != NULL) {
            record_instance(svg, i, sample);
        }
    }
}

void svg_sample(struct svg *svg) {
    scene_view *view = svg->document->view;
    double pixels_per_unit = fabs(view_camera(view)->clip.row[0].x) * view->width / 2;
    for (size_t sample = 0; sample < svg->samples; sample++) {
        go_to(svg, sample);
        measure(svg, pixels_per_unit);
    }
    view_clear_warnings(view);
    for (uint32_t i = 0; i < svg->tables->nodes_count; i++) {
        if (svg->nodes[i].scale > 0) {
            plan_node(svg, i);
        }
    }
    for (uint32_t i = 0; i < svg->tables->instances_count; i++) {
        if (svg->nodes[svg->tables->instances[i].child].scale > 0) {
            plan_instance(svg, i);
        }
    }
    for (size_t sample = 0; sample < svg->samples; sample++) {
        go_to(svg, sample);
        record_all(svg, sample);
        if (sample % 2 == 0 && sample + 1 < svg->samples + (svg->samples == 1)) {
            document_print_warnings(svg->document);
        }
        view_clear_warnings(view); /* any others are of moments that no picture shows */
    }
    go_to(svg, 0);
}
