/* Evaluates a shape's clauses, and refuses sizes that make no sense. */
#include "compiler/expand/shape_keys.h"

#include "format/limits.h"

#include <inttypes.h>
#include <stdio.h>

/* The node is filled in once the shape has one. */
static void require(struct expander *e, union value value, union value guard, bool is_size) {
    if (value_is_expression(value)) {
        HEAP_PUSH(&e->c->heap, &e->graph->requirements,
                  (struct graph_requirement){FMT_NONE, value_expression(value) & INT32_MAX, is_size,
                                             guard});
    }
}

void require_finite(struct expander *e, union value value, union value guard) {
    require(e, value, guard, false);
}

bool require_not_negative(struct expander *e, union value value, struct span span,
                          const char *fault) {
    if (value.number < -GRAPH_SIZE_TOLERANCE) {
        diagnose(e->c, DIAG_BAD_SHAPE, span, "%s", fault);
        return false;
    }
    require(e, value, NUMBER(1), true);
    const struct bad_frame *frames = e->findings->negative;
    if (frames != NULL && value_is_expression(value) && frames[value_expression(value)].is_found) {
        diagnose(e->c, DIAG_BAD_SHAPE_AT, span, "%s at t = %" PRId64, fault,
                 frames[value_expression(value)].t);
    }
    return true;
}

uint32_t require_count(struct expander *e, union value value, struct span span, const char *noun,
                       uint32_t least) {
    double count = value.number;
    if (value_is_expression(value)) {
        diagnose(e->c, DIAG_BAD_SHAPE, span, "the number of %s cannot depend on t", noun);
    } else if (count != floor(count) || count < least) {
        diagnose(e->c, DIAG_BAD_SHAPE, span,
                 "the number of %s must be whole, and at least %" PRIu32 "; found %.15g", noun,
                 least, count);
    } else if (count > LIMIT_SHAPE_POINTS) {
        diagnose(e->c, DIAG_LIMIT, span, "there are %.15g %s here; the limit is %d", count, noun,
                 LIMIT_SHAPE_POINTS);
    } else {
        return (uint32_t)count;
    }
    return 0;
}

bool take_shape_key(struct expander *e, const struct clause *clause, union value guard,
                    struct shape_key *key) {
    check_clause(e, clause, SYNTAX_PATCH);
    *key = (struct shape_key){clause->span, .count = clause->count};
    for (size_t i = 0; i < clause->count; i++) {
        key->values[i] = graph_fold(e->graph, clause->values[i]);
        require_finite(e, key->values[i], guard);
        if (fabs(key->values[i].number) > LIMIT_COORDINATE) {
            polygons_refuse(e->c, clause->span);
            return false;
        }
    }
    return true;
}

bool read_shape_key(struct expander *e, const struct syntax *clause, union value guard,
                    struct shape_key *key) {
    struct clause read;
    return clause_evaluate(e, clause, &read) && take_shape_key(e, &read, guard, key);
}

/* What a clause gives, if that is a size. */
static const char *size_noun(enum syntax_kind kind) {
    static const char *const nouns[SYNTAX_KINDS] = {
        [SYNTAX_PLANE_SIZE] = "size",      [SYNTAX_BOX_SIZE] = "size",
        [SYNTAX_TEXT_SIZE] = "size",       [SYNTAX_ROUND] = "corners' radius",
        [SYNTAX_CIRCLE_RADIUS] = "radius", [SYNTAX_RADII] = "radius",
        [SYNTAX_INNER] = "inner radius",   [SYNTAX_WIDTH] = "width",
        [SYNTAX_HEIGHT] = "height",        [SYNTAX_EXTRUDE] = "depth"};
    return nouns[kind];
}

/* At a frame at which a size is negative, it is 0. */
static bool check_sizes(struct expander *e, enum syntax_kind kind, struct shape_key *key) {
    char fault[sizeof "the corners' radius is negative"];
    snprintf(fault, sizeof fault, "the %s is negative", size_noun(kind));
    bool is_nothing = kind != SYNTAX_ROUND && kind != SYNTAX_INNER && kind != SYNTAX_EXTRUDE;
    for (size_t i = 0; i < key->count; i++) {
        if (!require_not_negative(e, key->values[i], key->span, fault)) {
            return false;
        }
        key->values[i] = OPERATE(&e->shapes.a, MAX, key->values[i], NUMBER(0));
        is_nothing &= key->values[i].number == 0;
    }
    if (is_nothing && kind != SYNTAX_HEIGHT) {
        diagnose(e->c, DIAG_ZERO_SCALE, key->span, "a shape of %s 0 is nothing", size_noun(kind));
    }
    return true;
}

bool read_shape_keys(struct expander *e, const struct syntax *shape, struct shape_keys *keys) {
    bool sound = true;
    *keys = (struct shape_keys){0};
    for (struct syntax clause = syntax_children(shape); syntax_next(&clause);) {
        if (clause.kind > SYNTAX_POINT && clause.kind <= SYNTAX_FACING) {
            struct shape_key *key = &keys->of[clause.kind - SYNTAX_POINT];
            sound &= read_shape_key(e, &clause, NUMBER(1), key) &&
                     (size_noun(clause.kind) == NULL || check_sizes(e, clause.kind, key));
        }
        sound &= clause.kind != SYNTAX_ERROR;
    }
    return sound;
}
