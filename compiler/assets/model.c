/* Reads the file that an Include names, or says what it seems to be if it is no model. */
#include "compiler/assets/decode.h"
#include "compiler/files/signature.h"
#include "compiler/gltf/gltf.h"
#include "compiler/mesh/faces.h"
#include "compiler/obj/obj.h"
#include "compiler/parse.h"
#include "compiler/ply/ply.h"
#include "compiler/stl/stl.h"

/* OBJ has no mark of its own, so it is what is left. */
static const struct model_format {
    bool (*recognizes)(const struct source *file);
    bool (*read)(struct model_reader *reader);
} formats[] = {
    {stl_recognizes_binary, stl_read_binary},
    {stl_recognizes_text, stl_read_text},
    {ply_recognizes, ply_read},
    {gltf_recognizes, gltf_read},
};

static bool draws_nothing(const struct polygons *polygons) {
    return polygons->corners.count + polygons->lines.count + polygons->points.count == 0;
}

/* OBJ skips the lines that it does not know, so a file of another kind may read as an empty one,
 * and that is only a warning. If it does not, its errors as OBJ would say nothing useful. */
static bool refuse_other_kind(struct compilation *c, struct source *file,
                              struct signature signature) {
    struct polygons trial = {0};
    c->diagnostics.silenced = true;
    bool sound = source_normalize(&c->heap, file) && obj_read(c, file, &trial, NULL);
    c->diagnostics.silenced = false;
    polygons_discard(&trial);
    if (!sound) {
        diagnose(c, DIAG_NOT_A_MODEL, file->named_at,
                 "%s seems to be %s, which Include cannot read", QUOTE(file->named_at),
                 signature.kind);
        diagnose_hint(c, "%s", signature.advice);
    }
    return !sound;
}

static void warn_of_emptiness(struct compilation *c, const struct source *file,
                              struct signature signature) {
    if (signature.kind != NULL) {
        diagnose(c, DIAG_EMPTY_MESH, file->named_at, "%s seems to be %s, so it draws nothing",
                 QUOTE(file->named_at), signature.kind);
        diagnose_hint(c, "%s", signature.advice);
        return;
    }
    diagnose(c, DIAG_EMPTY_MESH, file->named_at,
             "%s has no faces, lines or points, so it draws nothing", QUOTE(file->named_at));
}

static bool decode_obj(struct compilation *c, struct source *file, struct polygons *polygons,
                       struct obj_looks *looks) {
    struct signature signature = signature_of(file);
    *polygons = (struct polygons){0};
    if (signature.kind != NULL ? refuse_other_kind(c, file, signature) : !parse_prepare(c, file)) {
        return false;
    }
    if (!obj_read(c, file, polygons, looks)) {
        polygons_discard(polygons);
        return false;
    }
    prepare_faces(c, polygons, span_of_file(file));
    if (draws_nothing(polygons)) {
        warn_of_emptiness(c, file, signature);
        if (signature.kind == NULL && source_skip_blanks(file, 0) < file->size) {
            diagnose_hint(c, "it was read as OBJ, since it is not STL, PLY or glTF");
        }
    }
    return true;
}

static bool model_draws_nothing(const struct model *model) {
    bool draws = false;
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct mesh *mesh = &model->meshes.items[model->parts.items[i].mesh];
        draws |= mesh->triangles.count + mesh->lines.count + mesh->points.count > 0;
    }
    return !draws;
}

static bool is_within_limits(const struct model_reader *reader) {
    for (size_t i = 0; i < reader->model->meshes.count; i++) {
        const struct mesh *mesh = &reader->model->meshes.items[i];
        if (mesh->positions.count > LIMIT_MESH_ITEMS || mesh->faces.count > LIMIT_MESH_ITEMS) {
            diagnose(reader->c, DIAG_LIMIT, reader->whole,
                     "a mesh here has %zu vertices and %zu triangles; the limit of each is %d",
                     mesh->positions.count, mesh->faces.count, LIMIT_MESH_ITEMS);
            return false;
        }
    }
    return true;
}

static enum decoded finish_model(struct model_reader *reader, bool sound) {
    struct model *model = reader->model;
    if (!sound || !is_within_limits(reader)) {
        model_discard(model);
        return DECODED_NOTHING;
    }
    if (model_draws_nothing(model)) {
        warn_of_emptiness(reader->c, reader->file, (struct signature){0});
    }
    if (model->parts.count == 0) {
        model_add_whole(&reader->c->heap, model, NULL);
    }
    return DECODED_MODEL;
}

enum decoded decode_model(struct model_reader *reader, bool wants_materials,
                          struct polygons *polygons) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].recognizes(reader->file)) {
            return finish_model(reader, formats[i].read(reader));
        }
    }
    if (!signature_is_magic(reader->file) && stl_resembles_binary(reader->file)) {
        return finish_model(reader, stl_read_binary(reader));
    }
    struct obj_looks looks = {0};
    if (!decode_obj(reader->c, reader->file, polygons, wants_materials ? &looks : NULL)) {
        return DECODED_NOTHING;
    }
    if (!wants_materials || draws_nothing(polygons)) {
        return DECODED_POLYGONS;
    }
    obj_build_model(reader, &looks, polygons);
    polygons_discard(polygons);
    return DECODED_MODEL;
}
