/* The points of a Polygon or a Line, which its Fors and Ifs may generate. */
#include "compiler/expand/shape_keys.h"
#include "format/limits.h"

struct gathering {
    struct expander *e;
    const struct definition *shape;
    ARRAY(struct shape_point) points;
    bool has_z;
    bool sound;
};

static void add_point(struct gathering *g, const struct syntax *clause, union value guard) {
    struct expander *e = g->e;
    struct shape_key key;
    if (!read_shape_key(e, clause, guard, &key)) {
        g->sound = false;
    } else if (key.count == 3 && key.values[2].number != 0 &&
               g->shape->node.kind == SYNTAX_SCD_POLYGON) {
        diagnose(e->c, DIAG_BAD_SHAPE, clause->span,
                 "a Polygon lies in z = 0, so its corners are (p x y)");
        g->sound = false;
    } else if (g->points.count == LIMIT_SHAPE_POINTS) {
        diagnose(e->c, DIAG_LIMIT, clause->span, "this takes the shape past the limit of %d points",
                 LIMIT_SHAPE_POINTS);
        g->sound = false;
    } else {
        g->has_z |= key.count == 3;
        HEAP_PUSH(&e->c->heap, &g->points,
                  (struct shape_point){{key.values[0], key.values[1], key.values[2]}, guard});
    }
}

static void gather_item(struct gathering *g, struct frame *frame) {
    struct syntax item = frame->item;
    syntax_next(&frame->item);
    g->e->budget.steps++;
    g->sound &= item.kind != SYNTAX_ERROR;
    if (item.kind == SYNTAX_POINT) {
        add_point(g, &item, frame->guard);
    } else if (item.kind == SYNTAX_FOR) {
        g->sound &= loop_enter(g->e, &item);
    } else if (item.kind == SYNTAX_IF) {
        g->sound &= choice_enter(g->e, &item);
    }
}

/* The shape's own frame lies under those of its lists. */
static void gather(struct gathering *g) {
    struct expander *e = g->e;
    const struct syntax *node = &g->shape->node;
    size_t outer_frames = e->frames.count;
    HEAP_PUSH(&e->c->heap, &e->frames,
              (struct frame){*node, syntax_first(node), FMT_NONE, .guard = NUMBER(1)});
    while (!e->budget.is_spent) {
        struct frame *frame = innermost_frame(e);
        if (frame->item.kind != SYNTAX_NONE) {
            gather_item(g, frame);
        } else if (e->frames.count == outer_frames + 1) {
            break;
        } else {
            (frame->list.kind == SYNTAX_FOR ? loop_continue : choice_continue)(e);
        }
    }
    e->frames.count = outer_frames;
    g->sound &= !e->budget.is_spent;
}

static bool has_enough(const struct gathering *g, size_t least, const char *noun) {
    struct span keyword = syntax_keyword(&g->shape->node);
    if (g->sound && g->points.count < least) {
        diagnose(g->e->c, DIAG_BAD_SHAPE, keyword,
                 "a %s needs at least %zu %s, as in (p x y); found %zu", QUOTE(keyword), least,
                 noun, g->points.count);
    }
    return g->sound && g->points.count >= least;
}

static bool cut_polygon(struct expander *e, struct span keyword, struct polyline corners) {
    enum tessellation result = shape_polygon(&e->shapes, corners);
    if (result == TOO_MANY_CROSSINGS) {
        diagnose(e->c, DIAG_LIMIT, keyword,
                 "this Polygon crosses itself more often than the limit of %d",
                 LIMIT_FACE_CROSSINGS);
    } else if (result == TOO_INTRICATE) {
        diagnose(
            e->c, DIAG_LIMIT, keyword,
            "this Polygon of %zu corners is past the limit of intricacy; split it into several",
            corners.count);
    } else if (e->graph->geometries.items[e->shapes.parts.items->geometry].mesh->faces.count == 0) {
        diagnose(e->c, DIAG_DEGENERATE_FACE, keyword, "this Polygon has no area");
    }
    return result == TESSELLATED;
}

bool expand_polygon(struct expander *e, const struct definition *shape) {
    struct gathering g = {e, shape, .sound = true};
    gather(&g);
    bool sound = has_enough(&g, 3, "corners") &&
                 cut_polygon(e, syntax_keyword(&shape->node),
                             (struct polyline){g.points.items, g.points.count});
    HEAP_DISCARD(&g.points);
    return sound;
}

bool expand_line(struct expander *e, const struct definition *shape, struct line *line) {
    struct gathering g = {e, shape, .sound = true};
    gather(&g);
    bool sound = has_enough(&g, 2, "points");
    line->path = (struct polyline){g.points.items, g.points.count};
    line->is_tube = g.has_z;
    if (sound) {
        shape_line(&e->shapes, line);
    }
    HEAP_DISCARD(&g.points);
    return sound;
}
