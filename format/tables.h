/* A compiled scene in memory, as typed arrays, and what the format's enumerations mean. */
#ifndef FORMAT_TABLES_H
#define FORMAT_TABLES_H

#include "format/records.h"

#include <stdbool.h>
#include <stddef.h>

/* Each section as `field` and `field_count`. The compiler fills one to write it, and the reader
 * fills one with pointers into the file. */
struct fmt_tables {
#define X(name, field, type, flags) const type *field;
    FMT_SECTIONS(X)
#undef X
#define X(name, field, type, flags) uint32_t field##_count;
    FMT_SECTIONS(X)
#undef X
};

struct fmt_section_info {
    const char *name;
    uint32_t record_size;
    uint32_t flags; /* as declared in FMT_SECTIONS */
};

struct fmt_transformation_info {
    const char *name; /* as CS4451 spells it */
    uint32_t argument_count;
};

extern const struct fmt_section_info fmt_sections[FMT_SECTION_KINDS];
extern const struct fmt_transformation_info fmt_transformations[FMT_TRANSFORMATION_KINDS];
extern const uint8_t fmt_step_arguments[FMT_STEP_KINDS];
extern const uint8_t fmt_node_parameters[FMT_NODE_KINDS];
extern const char *const fmt_node_kind_names[FMT_NODE_KINDS];

struct fmt_bytes {
    const void *start;
    size_t size;
};

struct fmt_bytes fmt_tables_get(const struct fmt_tables *tables, enum fmt_section_kind kind);

/* `bytes` holds a whole number of that kind's records. */
void fmt_tables_set(struct fmt_tables *tables, enum fmt_section_kind kind, struct fmt_bytes bytes);

/* The first version of the format whose files may hold a kind of section. */
static inline uint32_t fmt_section_version(enum fmt_section_kind kind) {
    return kind <= FMT_TEXELS_SECTION || (fmt_sections[kind].flags & FMT_SECTION_OPTIONAL) ? 1 : 2;
}

static inline bool fmt_is_animated(fmt_tuple tuple) {
    return tuple != FMT_NONE && (tuple & FMT_ANIMATED) != 0;
}

static inline uint32_t fmt_root_instance(const struct fmt_tables *tables) {
    return tables->instances_count - 1;
}

/* An instance's opacity: a tuple of 1, or none. */
static inline fmt_tuple fmt_opacity(const struct fmt_tables *tables, uint32_t instance) {
    return tables->opacities_count == 0 ? FMT_NONE : tables->opacities[instance];
}

/* What a record has while its section is empty. */
#define FMT_PLAIN_NODE ((struct fmt_node_extension){.offset = FMT_NONE})
#define FMT_PLAIN_MATERIAL ((struct fmt_material_extension){.alpha = 1, .reflectance = FMT_NONE})
#define FMT_PLAIN_MESH \
    ((struct fmt_mesh_extension){FMT_NONE, FMT_NONE, FMT_NONE, FMT_NONE, FMT_NONE})
#define FMT_NO_APPROXIMATION ((struct fmt_approximation){.mesh = FMT_NONE})

static inline struct fmt_node_extension fmt_node_extension(const struct fmt_tables *tables,
                                                           uint32_t node) {
    return tables->node_extensions_count == 0 ? FMT_PLAIN_NODE : tables->node_extensions[node];
}

static inline bool fmt_is_compound(const struct fmt_tables *tables, uint32_t node) {
    return (fmt_node_extension(tables, node).flags & FMT_NODE_COMPOUND) != 0;
}

static inline bool fmt_is_part(const struct fmt_tables *tables, uint32_t node) {
    return (fmt_node_extension(tables, node).flags & FMT_NODE_PART) != 0;
}

/* A node's kind as its user knows it: a compound is a mesh. */
static inline enum fmt_node_kind fmt_shown_kind(const struct fmt_tables *tables, uint32_t node) {
    return fmt_is_compound(tables, node) ? FMT_MESH : tables->nodes[node].kind;
}

/* `material` may be none. */
static inline struct fmt_material_extension fmt_material_extension(const struct fmt_tables *tables,
                                                                   uint32_t material) {
    return tables->material_extensions_count == 0 || material == FMT_NONE
               ? FMT_PLAIN_MATERIAL
               : tables->material_extensions[material];
}

static inline struct fmt_mesh_extension fmt_mesh_extension(const struct fmt_tables *tables,
                                                           uint32_t mesh) {
    return tables->mesh_extensions_count == 0 ? FMT_PLAIN_MESH : tables->mesh_extensions[mesh];
}

static inline bool fmt_deforms(const struct fmt_mesh_extension *extension) {
    return (extension->positions & extension->normals & extension->colors) != FMT_NONE;
}

/* The index of the box that follows a box of a mesh's BVH, and all those inside it. */
static inline uint32_t fmt_after_bound(const struct fmt_bound *bounds, uint32_t box) {
    return bounds[box].count > 0 ? box + 1 : bounds[box].first;
}

static inline struct fmt_approximation fmt_approximation(const struct fmt_tables *tables,
                                                         uint32_t mesh) {
    return tables->approximations_count == 0 ? FMT_NO_APPROXIMATION : tables->approximations[mesh];
}

enum {
    DEFAULT_FRAME_COUNT = 100,
    FMT_DEFAULT_EXTENT = 20
};

/* The scene's own settings, or else the defaults. The frames are always set; their flag says
 * whether the scene chose them. */
struct fmt_settings fmt_settings_of(const struct fmt_tables *tables);

/* Every material's spelling in a file that has no spellings: only a file with Stanford's keys gives
 * a light Stanford's numbering. */
enum fmt_spelling fmt_usual_spelling(const struct fmt_node *nodes, size_t count);

const struct fmt_program *fmt_program_of(const struct fmt_tables *tables, uint32_t expression);

/* The name of the file that holds a node, and a group's instances, from the main file's folder. */
const char *fmt_node_source(const struct fmt_tables *tables, uint32_t node);
const char *fmt_expression_source(const struct fmt_tables *tables, uint32_t expression);

#endif
