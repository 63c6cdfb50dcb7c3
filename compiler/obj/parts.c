/* Splits an OBJ file's polygons by material. Faces keep the numbers that they have in the file. */
#include "compiler/mesh/builder.h"
#include "compiler/obj/looks.h"
#include "compiler/obj/mtl.h"

/* What lies between one usemtl and the next. */
struct run {
    struct obj_mark start, end;
    uint32_t next; /* with the same material, or none */
};

/* The runs of one material. */
struct chain {
    uint32_t material; /* in the libraries, or none */
    uint32_t first, last;
};

struct splitter {
    const struct model_reader *reader;
    const struct obj_looks *looks;
    struct mtl_libraries libraries;
    struct mesh_builder builder;
    ARRAY(struct run) runs;
    ARRAY(struct chain) chains; /* in the order of first use */
    uint32_t *chain_of;         /* no material, and then each */
};

/* ---- Runs ---- */

/* Blender writes these for faces with no material. */
static bool names_nothing(struct span name) {
    return span_size(name) == 0 || span_spells(name, "(null)") || span_spells(name, "none");
}

static void add_run(struct splitter *s, uint32_t material, struct run run) {
    struct heap *heap = &s->reader->c->heap;
    uint32_t *chain = &s->chain_of[material + 1];
    uint32_t number = (uint32_t)s->runs.count;
    HEAP_PUSH(heap, &s->runs, run);
    if (*chain == FMT_NONE) {
        *chain = (uint32_t)s->chains.count;
        HEAP_PUSH(heap, &s->chains, (struct chain){material, number, number});
    } else {
        s->runs.items[s->chains.items[*chain].last].next = number;
        s->chains.items[*chain].last = number;
    }
}

static void find_runs(struct splitter *s, const struct obj_looks *looks, struct obj_mark end) {
    struct tally undefined = {0};
    for (size_t i = 0; i <= looks->uses.count; i++) {
        const struct obj_material_use use =
            i == 0 ? (struct obj_material_use){0} : looks->uses.items[i - 1];
        struct run run = {use.start, i == looks->uses.count ? end : looks->uses.items[i].start,
                          FMT_NONE};
        if (run.start.face == run.end.face && run.start.line == run.end.line &&
            run.start.point == run.end.point) {
            continue;
        }
        uint32_t material = i == 0 ? FMT_NONE : mtl_find(&s->libraries, use.name);
        if (material == FMT_NONE && !names_nothing(use.name) && !s->libraries.lacks_file) {
            tally_add(&undefined, use.name);
        }
        add_run(s, material, run);
    }
    diagnose_tally(s->reader->c, DIAG_BAD_MATERIAL, &undefined,
                   looks->libraries.count == 0
                       ? "no mtllib line names an MTL file, so this material is left off"
                       : "no MTL file defines this material, so it is left off");
}

/* ---- Meshes ---- */

/* Scanners write bytes, and most others fractions. */
static void scale_colors(struct obj_looks *looks) {
    const float largest_fraction = 1.5F;
    bool are_bytes = false;
    for (size_t i = 0; i < looks->colors.count; i++) {
        const float *color = looks->colors.items[i].v;
        are_bytes |= max_of(color[0], max_of(color[1], color[2])) > largest_fraction;
    }
    for (size_t i = 0; i < looks->colors.count; i++) {
        float *color = looks->colors.items[i].v;
        for (size_t k = 0; k < 3 && !isnan(color[0]); k++) {
            color[k] = (float)clamp_to(color[k] / (are_bytes ? 255.0 : 1), 0, 1);
        }
    }
}

static void map_uvs(struct mesh *mesh, const struct mtl_map *map) {
    for (size_t i = 0; i < mesh->uvs.count; i++) {
        for (size_t k = 0; k < 2; k++) {
            double value = mesh->uvs.items[i].v[k] * map->scale[k] + map->offset[k];
            mesh->uvs.items[i].v[k] = polygons_can_hold(value) ? (float)value : 0;
        }
    }
}

static bool has_color(const struct obj_looks *looks, uint32_t position) {
    return position < looks->colors.count && !isnan(looks->colors.items[position].v[0]);
}

/* Gives the mesh each attribute that some vertex has. */
static void add_attributes(const struct splitter *s, struct mesh *mesh) {
    const struct mesh_builder *b = &s->builder;
    const size_t count = b->vertices.count;
    bool has_normals = false;
    bool has_uvs = false;
    bool has_colors = false;
    for (size_t i = 0; i < count; i++) {
        has_normals |= b->vertices.items[i].attributes[BUILDER_NORMAL] != FMT_NONE;
        has_uvs |= b->vertices.items[i].attributes[BUILDER_UV] != FMT_NONE;
        has_colors |= has_color(s->looks, b->vertices.items[i].position);
    }
    mesh->origin = builder_origin(b);
    builder_copy_positions(b, b->shape, mesh->origin,
                           HEAP_EXTEND(b->heap, &mesh->positions, count));
    if (has_normals) {
        builder_copy_attribute(b, BUILDER_NORMAL, b->shape->normals.items, 3,
                               HEAP_EXTEND(b->heap, &mesh->normals, count));
    }
    if (has_uvs) {
        builder_copy_attribute(b, BUILDER_UV, b->shape->uvs.items, 2,
                               HEAP_EXTEND(b->heap, &mesh->uvs, count));
    }
    if (has_colors) {
        struct fmt_float3 *colors = HEAP_EXTEND(b->heap, &mesh->colors, count);
        for (size_t i = 0; i < count; i++) {
            uint32_t position = b->vertices.items[i].position;
            colors[i] = has_color(s->looks, position) ? s->looks->colors.items[position]
                                                      : (struct fmt_float3){{1, 1, 1}};
        }
        builder_blend(b, 3, colors);
    }
}

/* Adds a part of some of a chain's faces, and gives its mesh, or NULL if that would be empty. Lines
 * and points have no uvs. `material` may be NULL. */
static struct mesh *add_part(struct splitter *s, struct chain chain, enum builder_faces which,
                             const struct model_material *material) {
    struct mesh_builder *b = &s->builder;
    struct mesh built = {0};
    for (uint32_t i = chain.first; i != FMT_NONE; i = s->runs.items[i].next) {
        struct run run = s->runs.items[i];
        builder_add_faces(b, run.start.face, run.end.face, which, &built.triangles, &built.faces);
        if (which & BUILDER_UNMAPPED) {
            builder_add_bare(b, &b->shape->lines, run.start.line, run.end.line, &built.lines);
            builder_add_bare(b, &b->shape->points, run.start.point, run.end.point, &built.points);
        }
    }
    if (b->vertices.count == 0) {
        return NULL;
    }
    add_attributes(s, &built);
    builder_restart(b);
    struct mesh *mesh = model_add_whole(b->heap, s->reader->model, material);
    *mesh = built;
    return mesh;
}

/* What has no uvs goes without the texture, whose corner might otherwise cut it out whole. */
static void add_parts(struct splitter *s, struct chain chain) {
    if (chain.material == FMT_NONE) {
        add_part(s, chain, BUILDER_ALL, NULL);
        return;
    }
    const struct mtl_material *given = &s->libraries.materials.items[chain.material];
    struct model_material material = mtl_convert(s->reader, given);
    if (material.texture == FMT_NONE) {
        add_part(s, chain, BUILDER_ALL, &material);
        return;
    }
    struct mesh *mapped = add_part(s, chain, BUILDER_MAPPED, &material);
    if (mapped != NULL) {
        map_uvs(mapped, mtl_mapping(given));
    }
    material.texture = FMT_NONE;
    material.extension.flags &= FMT_MATERIAL_TINTED;
    add_part(s, chain, BUILDER_UNMAPPED, &material);
}

void obj_build_model(const struct model_reader *reader, struct obj_looks *looks,
                     struct polygons *polygons) {
    struct heap *heap = &reader->c->heap;
    struct splitter s = {reader, looks, .libraries = {.reader = reader}};
    for (size_t i = 0; i < looks->libraries.count; i++) {
        mtl_read(&s.libraries, looks->libraries.items[i]);
    }
    s.chain_of = heap_filled(heap, s.libraries.materials.count + 1, sizeof *s.chain_of, 0xFF);
    find_runs(&s, looks, obj_mark_of(polygons));
    scale_colors(looks);
    obj_smooth(heap, looks, polygons);
    s.builder = builder_begin(heap, polygons);
    for (size_t i = 0; i < s.chains.count; i++) {
        add_parts(&s, s.chains.items[i]);
    }
    builder_end(&s.builder);
    mtl_discard(&s.libraries);
    heap_free(s.chain_of);
    HEAP_DISCARD(&s.runs);
    HEAP_DISCARD(&s.chains);
    HEAP_DISCARD(&looks->libraries);
    HEAP_DISCARD(&looks->uses);
    HEAP_DISCARD(&looks->smoothings);
    HEAP_DISCARD(&looks->colors);
}
