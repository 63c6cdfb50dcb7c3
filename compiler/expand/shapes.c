/* The node for a shape that the compiler makes: a mesh if one will do, or else a compound. */
#include "compiler/expand/shape_keys.h"

/* A clause's value, its first if it has too few, or a default if it is left out. */
static union value value_or(const struct shape_keys *keys, enum syntax_kind kind, size_t place,
                            double otherwise) {
    const struct shape_key *key = key_for(keys, kind);
    return key->count == 0 ? NUMBER(otherwise) : key->values[place < key->count ? place : 0];
}

static struct vector vector_or(const struct shape_keys *keys, enum syntax_kind kind,
                               double otherwise) {
    return (struct vector){value_or(keys, kind, 0, otherwise), value_or(keys, kind, 1, otherwise),
                           value_or(keys, kind, 2, otherwise)};
}

/* ---- Each kind's keys and defaults ---- */

static bool build_circle(struct expander *e, const struct shape_keys *keys) {
    const struct arithmetic *a = &e->shapes.a;
    const struct shape_key *sides = key_for(keys, SYNTAX_SIDES);
    struct circle circle = {value_or(keys, SYNTAX_CIRCLE_RADIUS, 0, 1),
                            value_or(keys, SYNTAX_INNER, 0, 0), value_or(keys, SYNTAX_ARC, 0, 0),
                            .to = value_or(keys, SYNTAX_ARC, 1, 360)};
    if (sides->count > 0 &&
        (circle.sides = require_count(e, sides->values[0], sides->span, "sides", 3)) == 0) {
        return false;
    }
    if (circle.inner.number != 0) {
        if (!require_not_negative(e, value_sub(a, circle.radius, circle.inner),
                                  key_for(keys, SYNTAX_INNER)->span,
                                  "the inner radius is greater than the radius")) {
            return false;
        }
        circle.inner = OPERATE(a, MIN, circle.inner, circle.radius);
    }
    shape_circle(&e->shapes, &circle);
    return true;
}

static bool build_image(struct expander *e, const struct definition *shape,
                        const struct shape_keys *keys) {
    if (shape->asset == FMT_NONE) {
        return false;
    }
    const struct texture *image = &e->graph->assets->textures.items[shape->asset];
    const struct shape_key *size = key_for(keys, SYNTAX_PLANE_SIZE);
    union value width = value_or(keys, SYNTAX_PLANE_SIZE, 0, 2);
    union value height =
        size->count == 2 ? size->values[1]
                         : value_scale(&e->shapes.a, width, (double)image->height / image->width);
    shape_rect(&e->shapes, width, height, NUMBER(0));
    return true;
}

static bool check_ends(struct compilation *c, const struct shape_keys *keys,
                       const struct cylinder *cylinder) {
    struct span given = key_for(keys, has_key(keys, SYNTAX_TOP) ? SYNTAX_TOP : SYNTAX_BOTTOM)->span;
    vec3 axis = vec3_sub(vector_numbers(cylinder->top), vector_numbers(cylinder->bottom));
    if (has_key(keys, SYNTAX_TOP) != has_key(keys, SYNTAX_BOTTOM)) {
        diagnose(c, DIAG_BAD_SHAPE, given,
                 "a Cylinder needs both (bottom x y z) and (top x y z), or neither");
    } else if (has_key(keys, SYNTAX_HEIGHT)) {
        diagnose(c, DIAG_BAD_SHAPE, key_for(keys, SYNTAX_HEIGHT)->span,
                 "bottom and top stand in place of a height; give one or the other");
    } else if (vec3_length(axis) == 0) {
        diagnose(c, DIAG_BAD_SHAPE, given, "the top is at the bottom, so the Cylinder has no axis");
    } else {
        return true;
    }
    return false;
}

static bool build_cylinder(struct expander *e, const struct shape_keys *keys) {
    struct cylinder cylinder = {has_key(keys, SYNTAX_BOTTOM) || has_key(keys, SYNTAX_TOP),
                                vector_or(keys, SYNTAX_BOTTOM, 0),
                                vector_or(keys, SYNTAX_TOP, 0),
                                value_or(keys, SYNTAX_HEIGHT, 0, 2),
                                value_or(keys, SYNTAX_RADII, 0, 1),
                                value_or(keys, SYNTAX_RADII, 1, 1)};
    if (cylinder.has_ends && !check_ends(e->c, keys, &cylinder)) {
        return false;
    }
    shape_cylinder(&e->shapes, &cylinder);
    return true;
}

static bool build_line(struct expander *e, const struct definition *shape,
                       const struct shape_keys *keys) {
    struct line line = {.width = value_or(keys, SYNTAX_WIDTH, 0, 0.2),
                        has_key(keys, SYNTAX_CLOSED),
                        has_key(keys, SYNTAX_ARROW)};
    bool sound = expand_line(e, shape, &line);
    if (line.is_tube) {
        view_note_solid(e, shape->name);
    }
    return sound;
}

static bool build(struct expander *e, const struct definition *shape,
                  const struct shape_keys *keys) {
    const struct shape_key *radii = key_for(keys, SYNTAX_RADII);
    switch (shape->node.kind) {
    case SYNTAX_RECT:
        shape_rect(&e->shapes, value_or(keys, SYNTAX_PLANE_SIZE, 0, 2),
                   value_or(keys, SYNTAX_PLANE_SIZE, 1, 2), value_or(keys, SYNTAX_ROUND, 0, 0));
        return true;
    case SYNTAX_CIRCLE:
        return build_circle(e, keys);
    case SYNTAX_SCD_POLYGON:
        return expand_polygon(e, shape);
    case SYNTAX_LINE:
        return build_line(e, shape, keys);
    case SYNTAX_TEXT:
        return expand_text(e, shape, value_or(keys, SYNTAX_TEXT_SIZE, 0, 2));
    case SYNTAX_IMAGE:
        return build_image(e, shape, keys);
    case SYNTAX_BOX:
        shape_box(&e->shapes, vector_or(keys, SYNTAX_BOX_SIZE, 2));
        return true;
    case SYNTAX_CYLINDER:
        return build_cylinder(e, keys);
    case SYNTAX_TORUS:
        shape_torus(&e->shapes, value_or(keys, SYNTAX_RADII, 0, 1),
                    radii->count == 2 ? radii->values[1] : NUMBER(0.25));
        return true;
    default:
        return expand_patch(e, shape, keys);
    }
}

/* ---- Materials ---- */

/* The same material with another texture and more flags. With none, the plain one. */
static uint32_t vary_material(struct expander *e, const struct graph_node *node, uint32_t texture,
                              uint32_t flags, bool clamps) {
    const union value values[] = {NUMBER(texture), NUMBER(flags), NUMBER(clamps)};
    struct memo_key key = {node->material, .arguments = values, .count = COUNT_OF(values)};
    const struct memo_result *found = memo_find(&e->material_variants, key);
    if (found != NULL) {
        return found->record;
    }
    struct graph_material material = {node->name, node->line, FMT_NONE,
                                      .extension = FMT_PLAIN_MATERIAL};
    if (node->material != FMT_NONE) {
        material = e->graph->materials.items[node->material];
    } else {
        const union value plain[FMT_MATERIAL_PARAMETERS] = {
            [FMT_MATERIAL_AMBIENT] = NUMBER(1), [FMT_MATERIAL_DIFFUSE] = NUMBER(1)};
        material.parameters = add_common_tuple(e, plain, FMT_MATERIAL_PARAMETERS);
    }
    material.texture = texture;
    material.extension.flags |= flags;
    material.extension.wrap[0] = material.extension.wrap[1] =
        clamps ? FMT_WRAP_CLAMP : FMT_WRAP_REPEAT;
    uint32_t record = (uint32_t)e->graph->materials.count;
    HEAP_PUSH(&e->c->heap, &e->graph->materials, material);
    memo_add(&e->c->heap, &e->material_variants, key, (struct memo_result){.record = record});
    return record;
}

/* A texture's alpha is blended, and it wraps only on a shape that it may go round. An Image is lit
 * only if it has a material. */
static void choose_material(struct expander *e, const struct definition *shape,
                            struct graph_node *node) {
    struct syntax clause = syntax_find(&shape->node, SYNTAX_USE_MATERIAL);
    struct syntax reference = clause.kind == SYNTAX_NONE ? clause : syntax_first(&clause);
    uint32_t definition =
        clause.kind == SYNTAX_NONE ? FMT_NONE : module_binding(shape->module, &reference);
    node->material = definition == FMT_NONE ? FMT_NONE : expand_material(e, definition);
    uint32_t texture = shape->node.kind == SYNTAX_IMAGE ? shape->asset
                       : definition == FMT_NONE         ? FMT_NONE
                                                : e->graph->materials.items[node->material].texture;
    e->shapes.needs_uvs = texture != FMT_NONE;
    if (texture != FMT_NONE) {
        uint32_t flags = FMT_MATERIAL_BLENDED | (definition == FMT_NONE ? FMT_MATERIAL_UNLIT : 0);
        node->material = vary_material(e, node, texture, flags, shape->node.kind <= SYNTAX_BOX);
    }
}

/* ---- Nodes ---- */

static void add_part(struct expander *e, struct compound *compound, uint32_t material,
                     const struct shape_part *part) {
    const struct affine *m = &part->matrix;
    const union value rows[] = {m->x.x, m->y.x,      m->z.x, m->origin.x, m->x.y, m->y.y,
                                m->z.y, m->origin.y, m->x.z, m->y.z,      m->z.z, m->origin.z};
    union value lod = OPERATE(&e->shapes.a, IF, part->is_shown, NUMBER(3), NUMBER(0));
    compound_add(e, compound,
                 (struct placed_part){part->geometry, material, rows,
                                      .lod = value_is_expression(lod) ? &lod : NULL});
}

/* Its size only tells what z is negligible beside it, so 1 will do. */
static uint32_t add_shape_node(struct expander *e, struct graph_node node) {
    node.first = node.flags == 0 ? shape_bake(&e->shapes) : FMT_NONE;
    if (node.first != FMT_NONE) {
        return add_node(e, node, 1);
    }
    struct compound compound = compound_begin(node);
    for (size_t i = 0; i < e->shapes.parts.count; i++) {
        add_part(e, &compound, node.material, &e->shapes.parts.items[i]);
    }
    return compound_end(e, &compound, 1);
}

uint32_t expand_shape(struct expander *e, uint32_t number) {
    const struct definition *shape = definition_of(e, number);
    struct graph_node node = begin_node(e, number, FMT_MESH);
    size_t first_requirement = e->graph->requirements.count;
    struct shape_keys keys;
    choose_material(e, shape, &node);
    e->shapes.a = (struct arithmetic){&e->code, origin_of(e, shape->name)};
    e->shapes.parts.count = 0;
    bool sound = read_shape_keys(e, &shape->node, &keys);
    e->shapes.depth = value_or(&keys, SYNTAX_EXTRUDE, 0, 0);
    if (!sound || !build(e, shape, &keys)) {
        e->shapes.parts.count = 0;
    }
    if (shape->node.kind >= SYNTAX_BOX || e->shapes.depth.number != 0) {
        view_note_solid(e, shape->name);
    }
    node.flags = has_key(&keys, SYNTAX_FACING) ? FMT_NODE_FACING : 0;
    uint32_t record = add_shape_node(e, node);
    for (size_t i = first_requirement; i < e->graph->requirements.count; i++) {
        e->graph->requirements.items[i].node = record;
    }
    budget_spend(e, 0, shape->name);
    return record;
}
