#include "player/export/glb/tree.h"

#include "player/export/glb/cameras.h"
#include "player/export/glb/lights.h"
#include "player/export/glb/meshes.h"
#include "player/export/glb/morphs.h"
#include "player/export/glb/names.h"
#include "player/export/glb/placement.h"
#include "player/export/glb/survey.h"

#include <stdlib.h>

/* A node that is being expanded. Its parent's level is just before it. */
struct level {
    const struct fmt_node *node;
    uint32_t instance;
    uint32_t next;      /* how many of its instances are done */
    size_t first_child; /* among those that wait */
    struct inheritance inheritance;
    mat4 world;         /* at the first frame */
    double depth_scale; /* see placement.h */
};

struct tree {
    struct exporter *exporter;
    ARRAY(uint32_t) waiting; /* nodes whose parents are yet to be written */
};

static void add_child(struct tree *tree, uint32_t node) {
    asset_check(&tree->exporter->asset, ARRAY_PUSH(&tree->waiting, node));
}

static void put_children(struct tree *tree, struct list *json, size_t first) {
    for (size_t i = first; i < tree->waiting.count; i++) {
        json_put(json, "%s%u%s,", i == first ? "'children':[" : "", tree->waiting.items[i],
                 i + 1 == tree->waiting.count ? "]" : "");
    }
    tree->waiting.count = first;
}

/* ---- What is drawn ---- */

static vec4 switch_value(bool is_on) {
    return (vec4){is_on, is_on, is_on, 0};
}

/* For these three, the index is a chain. The field is the lod that is wanted. */
static vec4 sample_detail(struct exporter *e, const struct property *property) {
    return switch_value(chain_now(e, property->index).lod == property->field);
}

/* The box of the outermost instance at LOD_BOX stands for all that is below it. */
static vec4 sample_boxing(struct exporter *e, const struct property *property) {
    struct link link = chain_now(e, property->index);
    return switch_value(link.lod == LOD_BOX && chain_now(e, link.rest).lod > LOD_BOX);
}

static vec4 sample_opaqueness(struct exporter *e, const struct property *property) {
    return switch_value(chain_now(e, property->index).opacity > 0);
}

static vec4 sample_radius(struct exporter *e, const struct property *property) {
    double radius = shape_radius(e->pose, property->subject);
    return (vec4){radius, radius, radius, 0};
}

static vec4 sample_box(struct exporter *e, const struct property *property) {
    pose_enclose(&e->view->pose);
    const struct box *box = &e->pose->nodes[property->index].box;
    vec3 size = vec3_scale(box_half(box), 2);
    return vec4_from(box_is_empty(box)                 ? (vec3){0, 0, 0}
                     : property->field == FACTOR_SCALE ? size
                                                       : box_center(box),
                     0);
}

static void place_switch(struct placement *placement, struct property property) {
    property.kind = VALUE_SWITCH;
    property.animated = true;
    place_property(placement, FACTOR_SCALE, property);
}

/* From mesh_for's frame to the node's. */
static void place_geometry(struct placement *placement, const struct fmt_node *node, enum lod lod) {
    struct exporter *e = placement->exporter;
    if (lod == LOD_BOX) {
        uint32_t index = (uint32_t)(node - e->tables->nodes);
        struct property box = {sample_box, NULL, index, FACTOR_SCALE, .animated = true};
        place_property(placement, FACTOR_SCALE, box);
        box.field = FACTOR_TRANSLATION;
        place_property(placement, FACTOR_TRANSLATION, box);
    } else if (node->kind == FMT_SPHERE) {
        place_property(
            placement, FACTOR_SCALE,
            (struct property){sample_radius, node, .animated = fmt_is_animated(node->parameters)});
    } else if (node->kind == FMT_MESH) {
        mat4 origin = mat4_translation(vec3_from_doubles(e->tables->meshes[node->first].origin));
        place_matrix(placement, &origin);
    }
}

static void put_mesh(struct exporter *e, struct list *json, const struct fmt_node *node,
                     enum lod lod, uint32_t mesh) {
    json_put(json, "'mesh':%u,", mesh);
    if (node->kind == FMT_MESH && lod != LOD_BOX) {
        morph_put_weights(e, json, node);
    }
}

/* Draws a level at one lod, by a child of its own. */
static void add_drawing(struct tree *tree, const struct level *level, enum lod lod) {
    struct exporter *e = tree->exporter;
    const struct inheritance *inheritance = &level->inheritance;
    uint32_t mesh = mesh_for(e, level->node, inheritance, lod);
    if (mesh == FMT_NONE) {
        return;
    }
    struct placement placement = placement_start(e, json_begin(&e->asset, LIST_NODES));
    put_mesh(e, placement.json, level->node, lod, mesh);
    place_geometry(&placement, level->node, lod);
    if (inheritance->lods != 1 << lod || level[-1].inheritance.lods & 1 << LOD_BOX) {
        place_switch(&placement, (struct property){lod == LOD_BOX ? sample_boxing : sample_detail,
                                                   .index = inheritance->detailing, .field = lod});
    }
    if (inheritance->vanishing != 0) {
        place_switch(&placement, (struct property){.sample = sample_opaqueness,
                                                   .index = inheritance->vanishing});
    }
    if (e->layer_gap > 0) {
        place_layer(&placement, ++e->layers * e->layer_gap / level->depth_scale);
    }
    add_child(tree, placement_end(&placement));
}

/* Whether the level's own node can hold its mesh. */
static bool is_plain(struct exporter *e, const struct level *level) {
    const struct fmt_node *node = level->node;
    bool is_in_place =
        node->kind == FMT_SPHERE
            ? !exporter_animates(e, node->parameters) && shape_radius(e->pose, node) == 1
            : node->kind == FMT_CUBE ||
                  vec3_length(vec3_from_doubles(e->tables->meshes[node->first].origin)) == 0;
    const char *name = e->tables->strings + e->tables->instances[level->instance].name;
    if (node->kind == FMT_MESH && e->morphs[node->first].count > 0 && name_is_twin(e, name)) {
        return false;
    }
    return is_in_place && e->layer_gap == 0 && level->inheritance.lods == 1 << LOD_FULL &&
           level->inheritance.vanishing == 0;
}

/* Gives the mesh that the level's own node is to hold, if any. */
static uint32_t draw(struct tree *tree, const struct level *level) {
    struct exporter *e = tree->exporter;
    if (level->inheritance.opacity == 0 || !e->holds_shapes[level->node - e->tables->nodes]) {
        return FMT_NONE;
    }
    if (is_shape(level->node) && is_plain(e, level)) {
        return mesh_for(e, level->node, &level->inheritance, LOD_FULL);
    }
    if (e->behaviors[level->instance].lods & 1 << LOD_BOX &&
        level[-1].inheritance.lods >> LOD_OUTLINE != 0) {
        add_drawing(tree, level, LOD_BOX);
    }
    for (enum lod lod = LOD_OUTLINE; is_shape(level->node) && lod <= LOD_FULL; lod++) {
        if (level->inheritance.lods & 1 << lod) {
            add_drawing(tree, level, lod);
        }
    }
    return FMT_NONE;
}

/* ---- The hierarchy ---- */

/* Turns the parts of a facing leaf to the view, as it is at the first frame. */
static void place_turn(struct placement *placement, const struct level *level) {
    struct exporter *e = placement->exporter;
    mat4 inverse;
    if (e->pose->nodes[level->node - e->tables->nodes].traits.facing &&
        mat4_invert_affine(&level->world, &inverse)) {
        mat4 turned = facing_turn(&e->facing, &level->world);
        mat4 turn = mat4_mul(&inverse, &turned);
        turn.row[0].w = turn.row[1].w = turn.row[2].w = 0;
        place_matrix(placement, &turn);
        e->lost[LOSS_FACING] = true;
    }
}

static void enter(struct tree *tree, struct level *level, uint32_t instance) {
    struct exporter *e = tree->exporter;
    const struct level *parent = level - 1;
    mat4 local = pose_local(e->pose, instance);
    struct placement trial = placement_start(e, NULL);
    *level = (struct level){.node = &e->tables->nodes[e->tables->instances[instance].child],
                            .instance = instance,
                            .first_child = tree->waiting.count,
                            .inheritance = inherit(e, parent->inheritance, instance),
                            .world = mat4_mul(&parent->world, &local)};
    if (e->layer_gap > 0) {
        place_turn(&trial, level);
        place_steps(&trial, instance);
        placement_end(&trial);
    }
    level->depth_scale = parent->depth_scale * trial.depth_scale;
}

static void leave(struct tree *tree, const struct level *level) {
    struct exporter *e = tree->exporter;
    const struct fmt_instance *record = &e->tables->instances[level->instance];
    uint32_t mesh = draw(tree, level);
    if (e->pose->nodes[record->child].traits.facing) {
        struct placement turn = placement_start(e, json_begin(&e->asset, LIST_NODES));
        put_children(tree, turn.json, level->first_child);
        place_turn(&turn, level);
        add_child(tree, placement_end(&turn));
    }
    struct list *json = json_begin(&e->asset, LIST_NODES);
    if (!fmt_is_part(e->tables, record->child)) {
        json_put_name(json, e->tables->strings + record->name);
    }
    put_children(tree, json, level->first_child);
    if (mesh != FMT_NONE) {
        put_mesh(e, json, level->node, LOD_FULL, mesh);
    } else if (level->node->kind == FMT_LIGHT) {
        light_put(e, json, level->node, &level->inheritance, mat4_origin(&level->world));
    } else if (level->node->kind == FMT_CAMERA) {
        camera_put(e, json, level->node);
    }
    struct placement placement = placement_start(e, json);
    placement.holds_still = name_is_twin(e, e->tables->strings + record->name);
    place_steps(&placement, level->instance);
    add_child(tree, placement_end(&placement));
}

/* levels[0] is the world. */
static void expand(struct tree *tree, struct level *levels) {
    struct exporter *e = tree->exporter;
    levels[0] = (struct level){
        .inheritance = INHERITANCE_OF_ROOT, .world = mat4_identity(), .depth_scale = 1};
    struct level *level = levels + 1;
    enter(tree, level, fmt_root_instance(e->tables));
    while (level > levels && exporter_is_sound(e)) {
        uint32_t instance = level->node->first + level->next;
        if (level->next++ == level->node->count) {
            leave(tree, level--);
        } else if (survey_shows(e, instance)) {
            enter(tree, ++level, instance);
        }
    }
}

uint32_t tree_write(struct exporter *e) {
    struct tree tree = {.exporter = e};
    struct level *levels = calloc((size_t)e->view->file->contents.depth + 1, sizeof *levels);
    if (asset_check(&e->asset, levels != NULL) && survey_shows(e, fmt_root_instance(e->tables))) {
        expand(&tree, levels);
    }
    uint32_t root = tree.waiting.count > 0 ? tree.waiting.items[0] : FMT_NONE;
    free(tree.waiting.items);
    free(levels);
    return root;
}
