/* Evaluates a Patch at each vertex of its grid. */
#include "compiler/expand/shape_keys.h"

struct sampling {
    struct expander *e;
    uint32_t scope;
    struct syntax point, color; /* the second may be SYNTAX_NONE */
    ARRAY(struct vector) positions;
    ARRAY(struct vector) colors;
};

static bool evaluate_vector(struct expander *e, const struct syntax *clause,
                            struct vector *vector) {
    struct shape_key key = {0};
    bool sound = read_shape_key(e, clause, NUMBER(1), &key);
    *vector = (struct vector){key.values[0], key.values[1], key.values[2]};
    return sound;
}

/* Each vertex has an activation of the Patch's scope, so that its Lets follow u and v. */
static bool add_vertex(struct sampling *s, const union value coordinates[2]) {
    struct expander *e = s->e;
    scope_push(e, s->scope);
    for (uint32_t i = 0; i < 2; i++) {
        cell_set(e, e->program->scopes.items[s->scope].first_variable + i,
                 (struct cell){.value = coordinates[i]});
    }
    e->patch_coordinates = coordinates;
    bool sound = evaluate_vector(e, &s->point, HEAP_EXTEND(&e->c->heap, &s->positions, 1)) &&
                 (s->color.kind == SYNTAX_NONE ||
                  evaluate_vector(e, &s->color, HEAP_EXTEND(&e->c->heap, &s->colors, 1)));
    e->patch_coordinates = NULL;
    scope_pop(e, s->scope);
    return sound && budget_spend(e, 0, s->point.span);
}

/* Both ends come out exactly, and so does the middle of a range that is even about 0. */
static union value coordinate_at(const struct arithmetic *a, const struct shape_key *range,
                                 uint32_t step, uint32_t cells) {
    if (step == 0 || step == cells) {
        return range->values[step == cells];
    }
    union value first = value_scale(a, range->values[0], cells - step);
    return OPERATE(a, DIV, value_add(a, first, value_scale(a, range->values[1], step)),
                   NUMBER(cells));
}

static bool sample_grid(struct sampling *s, const struct shape_key *u, const struct shape_key *v,
                        const uint32_t cells[2]) {
    const struct arithmetic *a = &s->e->shapes.a;
    bool was_repeating = s->e->repeating;
    bool sound =
        budget_spend(s->e, (uint64_t)cells[0] * cells[1], (cells[0] >= cells[1] ? u : v)->span);
    s->e->repeating = true;
    for (uint32_t j = 0; sound && j <= cells[1]; j++) {
        union value coordinates[2] = {[1] = coordinate_at(a, v, j, cells[1])};
        for (uint32_t i = 0; sound && i <= cells[0]; i++) {
            coordinates[0] = coordinate_at(a, u, i, cells[0]);
            sound = add_vertex(s, coordinates);
        }
    }
    s->e->repeating = was_repeating;
    return sound;
}

static struct syntax find_color(const struct syntax *patch) {
    struct syntax rgb = syntax_find(patch, SYNTAX_COLOR);
    struct syntax hsv = syntax_find(patch, SYNTAX_HSV);
    return hsv.span.start > rgb.span.start ? hsv : rgb;
}

/* A missing range has been reported already. */
bool expand_patch(struct expander *e, const struct definition *shape,
                  const struct shape_keys *keys) {
    struct sampling s = {e, shape->scope, syntax_find(&shape->node, SYNTAX_VERTEX),
                         .color = find_color(&shape->node)};
    if (!has_key(keys, SYNTAX_U) || !has_key(keys, SYNTAX_V)) {
        return false;
    }
    if (s.point.kind == SYNTAX_NONE) {
        diagnose(e->c, DIAG_BAD_SHAPE, syntax_keyword(&shape->node), "this Patch lacks (p x y z)");
        return false;
    }
    const struct shape_key *u = key_for(keys, SYNTAX_U);
    const struct shape_key *v = key_for(keys, SYNTAX_V);
    struct patch patch = {0};
    patch.cells[0] = require_count(e, u->values[2], u->span, "cells", 1);
    patch.cells[1] = require_count(e, v->values[2], v->span, "cells", 1);
    bool sound = patch.cells[0] > 0 && patch.cells[1] > 0 && sample_grid(&s, u, v, patch.cells);
    patch.positions = s.positions.items;
    patch.colors = s.colors.items;
    if (sound) {
        shape_patch(&e->shapes, &patch);
    }
    HEAP_DISCARD(&s.positions);
    HEAP_DISCARD(&s.colors);
    return sound;
}
