/* Reads the file that an Include names, or says what it seems to be if it is not OBJ. */
#include "compiler/assets/decode.h"
#include "compiler/files/signature.h"
#include "compiler/mesh/faces.h"
#include "compiler/obj/obj.h"
#include "compiler/parse.h"

#include <string.h>

static bool draws_nothing(const struct polygons *polygons) {
    return polygons->corners.count + polygons->lines.count + polygons->points.count == 0;
}

/* OBJ skips the lines that it does not know, so a file of another kind may read as an empty one,
 * and that is only a warning. If it does not, its errors as OBJ would say nothing useful. */
static bool refuse_other_kind(struct compilation *c, struct source *file,
                              struct signature signature) {
    struct polygons trial = {0};
    c->diagnostics.silenced = true;
    bool sound = source_normalize(&c->heap, file) && obj_read(c, file, &trial);
    c->diagnostics.silenced = false;
    polygons_discard(&trial);
    if (!sound) {
        diagnose(c, DIAG_NOT_A_MODEL, file->named_at, "%s seems to be %s, not OBJ",
                 QUOTE(file->named_at), signature.kind);
        diagnose_hint(c, "%s", signature.advice);
    }
    return !sound;
}

static void warn_of_emptiness(struct compilation *c, const struct source *file,
                              struct signature signature) {
    if (signature.kind != NULL) {
        diagnose(c, DIAG_EMPTY_MESH, file->named_at,
                 "%s seems to be %s, not OBJ, so it draws nothing", QUOTE(file->named_at),
                 signature.kind);
        diagnose_hint(c, "%s", signature.advice);
        return;
    }
    diagnose(c, DIAG_EMPTY_MESH, file->named_at,
             "%s has no faces, lines or points, so it draws nothing", QUOTE(file->named_at));
    if (memchr(file->text, '\0', file->size) != NULL) {
        diagnose_hint(c, "it holds binary data, and Include reads OBJ, which is text");
    }
}

bool decode_model(struct compilation *c, struct source *file, struct polygons *polygons) {
    struct signature signature = signature_of(file);
    *polygons = (struct polygons){0};
    if (signature.kind != NULL ? refuse_other_kind(c, file, signature) : !parse_prepare(c, file)) {
        return false;
    }
    if (!obj_read(c, file, polygons)) {
        polygons_discard(polygons);
        return false;
    }
    prepare_faces(c, polygons, span_of_file(file));
    if (draws_nothing(polygons)) {
        warn_of_emptiness(c, file, signature);
    }
    return true;
}
