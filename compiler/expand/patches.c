/* Evaluates a Patch at each vertex of its grid. Where it can, it evaluates the clauses once with u
 * and v unknown, and specialises that for each vertex. */
#include "compiler/expand/shape_keys.h"
#include "compiler/graph/specialise.h"
#include "format/limits.h"

enum {
    POINT,
    COLOR,
    CLAUSES
};

struct sampling {
    struct expander *e;
    uint32_t scope;
    struct syntax clauses[CLAUSES];
    size_t clause_count; /* a colour may be left out */
    ARRAY(struct vector) vectors[CLAUSES];
    ARRAY(union value) coordinates[2]; /* of the columns, and of the rows */

    bool is_specialised;
    struct specialiser specialiser;
    struct clause general[CLAUSES]; /* in terms of the unknowns */
    uint64_t steps;                 /* that those took */
};

static size_t vertex_count(const struct sampling *s) {
    return s->coordinates[0].count * s->coordinates[1].count;
}

/* Each vertex has an activation of the Patch's scope, so that its Lets follow u and v. */
static void enter_vertex(struct sampling *s, const union value coordinates[2]) {
    struct expander *e = s->e;
    scope_push(e, s->scope);
    for (uint32_t i = 0; i < 2; i++) {
        cell_set(e, e->program->scopes.items[s->scope].first_variable + i,
                 (struct cell){.value = coordinates[i]});
    }
}

static bool add_vector(struct sampling *s, size_t which, const struct clause *clause) {
    struct shape_key key;
    bool sound = take_shape_key(s->e, clause, NUMBER(1), &key);
    HEAP_PUSH(&s->e->c->heap, &s->vectors[which],
              (struct vector){key.values[0], key.values[1], key.values[2]});
    return sound;
}

static bool evaluate_vertex(struct sampling *s, const union value coordinates[2]) {
    bool sound = true;
    enter_vertex(s, coordinates);
    for (size_t i = 0; sound && i < s->clause_count; i++) {
        struct clause clause;
        sound = clause_evaluate(s->e, &s->clauses[i], &clause) && add_vector(s, i, &clause);
    }
    scope_pop(s->e, s->scope);
    return sound;
}

/* ---- Specialising ---- */

/* A vertex has been evaluated, so this meets no mistake, and no Let outside the Patch, for the
 * first time. */
static bool evaluate_in_general(struct sampling *s) {
    struct expander *e = s->e;
    uint64_t steps = e->budget.steps;
    union value unknowns[2];
    specialiser_begin(&s->specialiser, &e->code, unknowns, COUNT_OF(unknowns));
    enter_vertex(s, unknowns);
    e->has_unknowns = true;
    bool sound = true;
    for (size_t i = 0; sound && i < s->clause_count; i++) {
        sound = clause_evaluate(e, &s->clauses[i], &s->general[i]);
    }
    e->has_unknowns = false;
    scope_pop(e, s->scope);
    s->steps = e->budget.steps - steps;
    if (sound) {
        specialiser_end(&s->specialiser);
        specialiser_reserve(&s->specialiser, vertex_count(s));
    }
    return sound;
}

static bool specialise_vertex(struct sampling *s, size_t lane) {
    bool sound = true;
    s->e->budget.steps += s->steps;
    specialiser_make(&s->specialiser, lane);
    for (size_t i = 0; sound && i < s->clause_count; i++) {
        struct clause clause = s->general[i];
        for (size_t k = 0; k < clause.count; k++) {
            clause.values[k] = specialiser_value(&s->specialiser, lane, clause.values[k]);
            clause.constants[k] = graph_constant(s->e->graph, clause.values[k]);
        }
        sound = add_vector(s, i, &clause);
    }
    return sound;
}

/* ---- The grid ---- */

/* Adds up to a vertex for each lane. One that may need a diagnostic is evaluated from the text,
 * which makes the same expressions. */
static bool add_vertices(struct sampling *s, size_t count) {
    union value coordinates[SPECIALISER_LANES][2];
    for (size_t lane = 0; lane < count; lane++) {
        size_t vertex = s->vectors[POINT].count + lane;
        coordinates[lane][0] = s->coordinates[0].items[vertex % s->coordinates[0].count];
        coordinates[lane][1] = s->coordinates[1].items[vertex / s->coordinates[0].count];
        for (size_t axis = 0; s->is_specialised && axis < 2; axis++) {
            specialiser_row(&s->specialiser, axis)[lane] = coordinates[lane][axis].number;
        }
    }
    uint64_t doubtful =
        s->is_specialised ? specialiser_fold(&s->specialiser, LIMIT_COORDINATE) : UINT64_MAX;
    bool sound = true;
    for (size_t lane = 0; sound && lane < count; lane++) {
        s->e->patch_coordinates = coordinates[lane];
        sound = doubtful >> lane & 1 ? evaluate_vertex(s, coordinates[lane])
                                     : specialise_vertex(s, lane);
        s->e->patch_coordinates = NULL;
        sound = sound && budget_spend(s->e, 0, s->clauses[POINT].span);
    }
    return sound;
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

static bool stands_still(const struct shape_key *range) {
    return !value_is_expression(range->values[0]) && !value_is_expression(range->values[1]);
}

static bool sample_grid(struct sampling *s, const struct shape_key *u, const struct shape_key *v,
                        const uint32_t cells[2]) {
    struct expander *e = s->e;
    if (!budget_spend(e, (uint64_t)cells[0] * cells[1], (cells[0] >= cells[1] ? u : v)->span)) {
        return false;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        for (uint32_t step = 0; step <= cells[axis]; step++) {
            HEAP_PUSH(&e->c->heap, &s->coordinates[axis],
                      coordinate_at(&e->shapes.a, axis == 0 ? u : v, step, cells[axis]));
        }
    }
    bool was_repeating = e->repeating;
    e->repeating = true;
    bool sound = add_vertices(s, 1);
    if (sound && vertex_count(s) > SPECIALISER_LANES && stands_still(u) && stands_still(v) &&
        !e->c->options->unoptimized) {
        s->is_specialised = evaluate_in_general(s) && e->findings->not_finite == NULL;
    }
    for (size_t left = vertex_count(s) - 1; sound && left > 0;
         left = vertex_count(s) - s->vectors[POINT].count) {
        sound = add_vertices(s, left < SPECIALISER_LANES ? left : SPECIALISER_LANES);
    }
    e->repeating = was_repeating;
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
    struct sampling s = {
        e, shape->scope,
        .clauses = {syntax_find(&shape->node, SYNTAX_VERTEX), find_color(&shape->node)}};
    s.clause_count = s.clauses[COLOR].kind == SYNTAX_NONE ? 1 : CLAUSES;
    if (!has_key(keys, SYNTAX_U) || !has_key(keys, SYNTAX_V)) {
        return false;
    }
    if (s.clauses[POINT].kind == SYNTAX_NONE) {
        diagnose(e->c, DIAG_BAD_SHAPE, syntax_keyword(&shape->node), "this Patch lacks (p x y z)");
        return false;
    }
    const struct shape_key *u = key_for(keys, SYNTAX_U);
    const struct shape_key *v = key_for(keys, SYNTAX_V);
    struct patch patch = {0};
    patch.cells[0] = require_count(e, u->values[2], u->span, "cells", 1);
    patch.cells[1] = require_count(e, v->values[2], v->span, "cells", 1);
    bool sound = patch.cells[0] > 0 && patch.cells[1] > 0 && sample_grid(&s, u, v, patch.cells);
    patch.positions = s.vectors[POINT].items;
    patch.colors = s.vectors[COLOR].items;
    if (sound) {
        shape_patch(&e->shapes, &patch);
    }
    for (size_t i = 0; i < 2; i++) {
        HEAP_DISCARD(&s.vectors[i]);
        HEAP_DISCARD(&s.coordinates[i]);
    }
    specialiser_discard(&s.specialiser);
    return sound;
}
