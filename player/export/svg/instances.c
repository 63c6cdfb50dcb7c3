/* An instance is a <use>; or one for each level of detail that it has, each shown in its turn. */
#include "common/text.h"
#include "player/export/svg/writer.h"

#include <string.h>

enum {
    LEVEL_LEAST_PIXELS = 4
};

/* An instance's values at each sample, with what it inherits. Its matrices are svg->matrices. */
struct placing {
    struct svg *svg;
    const struct variant *group;
    uint32_t instance;
    struct variant child;
    double *colors, *opacities, *lods, *shown;
};

static bool is_levels(uint64_t drawing) {
    return drawing >= DRAW_LEVELS;
}

/* It adds rounded logarithms, so that the order of a path's opacities makes no difference, and
 * paths with the same ones share their definitions. */
static double multiply_opacities(double a, double b) {
    return a == 1 || b == 1 ? a * b
                            : exp2((round(0x1p24 * log2(a)) + round(0x1p24 * log2(b))) / 0x1p24);
}

static void gather(struct placing *p) {
    struct svg *svg = p->svg;
    const struct variant *group = p->group;
    double values[INSTANCE_TRACKS];
    for (size_t i = 0; i < svg->samples; i++) {
        if (i == 0 || svg->instances[p->instance] != NULL) {
            svg_instance_at(svg, p->instance, i, values);
        }
        mat4 local;
        memcpy(&local, values + TRACK_MATRIX, sizeof local);
        svg->matrices[i] =
            group->matrix == NULL
                ? local
                : mat4_mul((const mat4 *)series_at(group->matrix, i, FMT_MAX_TUPLE), &local);
        memcpy(p->colors + 3 * i, values + TRACK_COLOR, 3 * sizeof *values);
        p->opacities[i] = multiply_opacities(
            values[TRACK_OPACITY], group->opacity == NULL ? 1 : *series_at(group->opacity, i, 1));
        p->lods[i] = values[TRACK_LOD];
    }
}

static bool any_sample(const struct svg *svg, bool (*test)(const mat4 *)) {
    bool found = false;
    for (size_t i = 0; i < svg->samples; i++) {
        found |= test(&svg->matrices[i]);
    }
    return found;
}

static bool is_projective(const mat4 *m) {
    return !mat4_is_affine(m);
}

/* Whether SVG cannot apply the matrices, so that they must go further down. */
static bool must_carry(const struct placing *p) {
    struct svg *svg = p->svg;
    const struct fmt_node *node = &svg->tables->nodes[p->child.node];
    const struct pose_node *state = &svg->pose->nodes[p->child.node];
    if (node->kind == FMT_GROUP) {
        return state->traits.holds_facing || any_sample(svg, svg_mixes_depth);
    }
    if (node->kind != FMT_MESH) {
        svg->losses[LOSS_SOLID] |= any_sample(svg, svg_mixes_depth);
        return false;
    }
    bool is_flat = state->box.min.z == 0 && state->box.max.z == 0 &&
                   svg->nodes[p->child.node].vertices == NULL;
    return any_sample(svg, is_flat ? is_projective : svg_mixes_depth);
}

static void settle_matrices(struct placing *p) {
    struct svg *svg = p->svg;
    if (svg->pose->nodes[p->child.node].traits.facing) {
        for (size_t i = 0; i < svg->samples; i++) {
            svg->matrices[i] =
                facing_turn(&(struct facing){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, &svg->matrices[i]);
        }
    } else if (must_carry(p)) {
        p->child.matrix = svg_intern_series(svg, (const double *)svg->matrices, FMT_MAX_TUPLE);
    }
}

/* A group passes its opacity on to its leaves. A compound is a leaf, and is blended whole. */
static void settle_opacity(struct placing *p) {
    struct svg *svg = p->svg;
    bool is_leaf = svg->tables->nodes[p->child.node].kind != FMT_GROUP ||
                   svg->pose->nodes[p->child.node].traits.compound;
    if (!is_leaf && !is_levels(p->group->drawing)) {
        const struct series *opacity = svg_intern_series(svg, p->opacities, 1);
        p->child.opacity = opacity->varies || opacity->numbers[0] != 1 ? opacity : NULL;
    }
}

/* Leaves with one mesh share its path, unless their materials make it differ. */
static size_t child_id(const struct placing *p, uint64_t drawing) {
    struct svg *svg = p->svg;
    struct variant child = p->child;
    const struct fmt_node *node = &svg->tables->nodes[child.node];
    bool is_plain = node->kind == FMT_MESH && node->material == FMT_NONE &&
                    svg->nodes[child.node].vertices == NULL;
    child.drawing = drawing;
    child.opacity = drawing == DRAW_BOX ? NULL : child.opacity;
    child.subject = is_plain && drawing == DRAW_FILLED && node->color == FMT_NONE
                        ? (uint64_t)svg->tables->nodes_count + node->first
                        : child.node;
    return svg_intern_variant(svg, child);
}

/* ---- Writing ---- */

static void write_color(struct svg *svg, size_t sample, const void *colors) {
    svg_write_color(svg, vec3_from_doubles((const double *)colors + 3 * sample));
}

static void write_attributes(const struct placing *p, const struct animation *color,
                             const struct animation *opacity) {
    struct svg *svg = p->svg;
    if (!is_levels(p->group->drawing) && !svg->pose->nodes[p->child.node].traits.part) {
        fputs(" data-name=\"", svg->out);
        text_write_markup(svg->out,
                          svg->tables->strings + svg->tables->instances[p->instance].name);
        fputc('"', svg->out);
    }
    if (color != NULL) {
        animation_write_base(svg, color);
    }
    if (opacity != NULL && opacity->numbers[0] != 1) {
        animation_write_base(svg, opacity);
    }
    if (p->shown[0] == 0) {
        fputs(" display=\"none\"", svg->out);
    }
}

static void write_use(const struct placing *p, uint64_t drawing, bool blinks) {
    struct svg *svg = p->svg;
    const double level = 0.2 / UINT8_MAX;
    const struct animation colors = {"color", .width = 3, p->colors, level, write_color, p->colors};
    const struct animation opacities = {"opacity", .width = 1, p->opacities, .tolerance = level};
    const struct animation *color =
        !is_levels(drawing) && svg_instance_has_color(svg, p->instance) ? &colors : NULL;
    const struct animation *opacity =
        !is_levels(drawing) && (p->child.opacity == NULL || drawing == DRAW_BOX) ? &opacities
                                                                                 : NULL;
    double reach = svg->nodes[p->child.node].reach;
    double tolerance = 0;
    for (size_t i = 0; i < svg->samples; i++) {
        tolerance =
            fmax(tolerance, svg_tolerance(svg, p->child.node) * svg_stretch(&svg->matrices[i]));
    }
    fprintf(svg->out, "<use xlink:href=\"#n%zu\"", child_id(p, drawing));
    write_attributes(p, color, opacity);
    if (p->child.matrix == NULL) {
        transform_write_base(svg, tolerance, reach);
    }
    fputc('>', svg->out);
    if (p->child.matrix == NULL && svg->samples > 1) {
        transform_write_animation(svg, tolerance, reach);
    }
    if (color != NULL && animation_varies(svg, color)) {
        animation_write(svg, color);
    }
    if (opacity != NULL && animation_varies(svg, opacity)) {
        animation_write(svg, opacity);
    }
    if (blinks) {
        animation_write_display(svg, p->shown);
    }
    fputs("</use>\n", svg->out);
}

/* How the child is drawn at a level of detail of its own. */
static uint64_t drawing_at(const struct variant *group, double lod) {
    if (is_levels(group->drawing)) {
        return DRAW_LEVELS + (group->drawing - DRAW_LEVELS + 1) % LEVEL_COLORS;
    }
    return lod == LOD_BOX ? DRAW_BOX : lod == LOD_OUTLINE ? DRAW_OUTLINED : group->drawing;
}

static void write_drawing(const struct placing *p, uint64_t drawing) {
    size_t count = 0;
    for (size_t i = 0; i < p->svg->samples; i++) {
        p->shown[i] = p->lods[i] != LOD_NONE && drawing_at(p->group, p->lods[i]) == drawing;
        count += p->shown[i] != 0;
    }
    if (count > 0) {
        write_use(p, drawing, count < p->svg->samples);
    }
}

void svg_write_instance(struct svg *svg, const struct variant *group, uint32_t instance) {
    uint32_t child = svg->tables->instances[instance].child;
    const struct node_facts *facts = &svg->nodes[child];
    bool is_too_small = is_levels(group->drawing) && facts->pixels < LEVEL_LEAST_PIXELS &&
                        !svg->document->view->exact;
    if (facts->scale == 0 || facts->reach == 0 || is_too_small) {
        return;
    }
    double *room = svg->numbers + TRANSFORM_NUMBERS * svg->samples;
    struct placing p = {svg,
                        group,
                        instance,
                        {.node = child},
                        room,
                        room + 3 * svg->samples,
                        room + 4 * svg->samples,
                        room + 5 * svg->samples};
    gather(&p);
    settle_matrices(&p);
    settle_opacity(&p);
    for (uint64_t drawing = DRAW_FILLED; drawing < DRAW_LEVELS + LEVEL_COLORS; drawing++) {
        write_drawing(&p, drawing);
    }
}
