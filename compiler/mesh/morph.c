/* A morph's two forms share their triangles, so a face that is concave in either needs a cut that
 * suits both. One does if, in each form, its triangles all go the same way round as the face: they
 * then cannot overlap or stray outside it. */
#include "compiler/mesh/faces.h"

#include "format/limits.h"

#include <string.h>

enum {
    FORMS = 2
};

struct face {
    const uint32_t *corners;
    uint32_t count;
    const vec3 *positions[FORMS];
    vec3 areas[FORMS];
};

static vec3 area_of(const struct face *face, size_t form, uint32_t a, uint32_t b, uint32_t c) {
    const vec3 *positions = face->positions[form];
    vec3 from = positions[face->corners[a]];
    return vec3_cross(vec3_sub(positions[face->corners[b]], from),
                      vec3_sub(positions[face->corners[c]], from));
}

static struct face face_of(const struct polygons *const forms[FORMS], uint32_t number) {
    uint32_t start = polygons_face_start(forms[0], number);
    struct face face = {.corners = forms[0]->corners.items + start,
                        .count = forms[0]->faces.items[number].end - start};
    for (size_t form = 0; form < FORMS; form++) {
        face.positions[form] = forms[form]->positions.items;
        for (uint32_t i = 2; i < face.count; i++) {
            face.areas[form] = vec3_add(face.areas[form], area_of(&face, form, 0, i - 1, i));
        }
    }
    return face;
}

static bool suits(const struct face *face, uint32_t a, uint32_t b, uint32_t c) {
    const double rounding = 1e-9; /* for three corners in a line */
    bool sound = true;
    for (size_t form = 0; form < FORMS; form++) {
        vec3 whole = face->areas[form];
        sound &=
            vec3_dot(area_of(face, form, a, b, c), whole) >= -rounding * vec3_dot(whole, whole);
    }
    return sound;
}

/* A cut that has dropped a repeated corner does not, since that corner may move away. */
static bool cut_suits(const struct face *face, const struct polygons *form,
                      const struct polygon_cut *cut) {
    bool sound = cut->piece_count == face->count - 2;
    for (uint32_t i = 0; sound && i < cut->piece_count; i++) {
        const uint32_t *corners = form->pieces.items[cut->first_piece + i].corners;
        sound = suits(face, corners[0], corners[1], corners[2]);
    }
    return sound;
}

/* For the part of a face from one corner to a later one: the third corner of the triangle that
 * joins them, or 0 if that part cannot be cut. */
typedef uint8_t apex_table[LIMIT_MORPH_CORNERS][LIMIT_MORPH_CORNERS];

static bool find_apexes(const struct face *face, apex_table apexes) {
    for (uint32_t length = 2; length < face->count; length++) {
        for (uint32_t from = 0, to = length; to < face->count; from++, to++) {
            apexes[from][to] = 0;
            for (uint32_t apex = from + 1; apex < to && apexes[from][to] == 0; apex++) {
                bool fits = (apex == from + 1 || apexes[from][apex] != 0) &&
                            (to == apex + 1 || apexes[apex][to] != 0) &&
                            suits(face, from, apex, to);
                apexes[from][to] = fits ? (uint8_t)apex : 0;
            }
        }
    }
    return apexes[0][face->count - 1] != 0;
}

static void add_piece(struct heap *heap, struct polygons *joint, apex_table apexes, uint32_t from,
                      uint32_t to) {
    if (to > from + 1) {
        uint32_t apex = apexes[from][to];
        uint32_t outline = (apex == from + 1 ? 1U : 0) | (to == apex + 1 ? 2U : 0);
        HEAP_PUSH(heap, &joint->pieces, (struct polygon_piece){{from, apex, to}, outline});
    }
}

/* Tries every way of cutting. */
static bool search_cut(struct heap *heap, const struct face *face, struct polygons *joint) {
    apex_table apexes = {{0}};
    if (face->count > LIMIT_MORPH_CORNERS || !find_apexes(face, apexes)) {
        return false;
    }
    size_t first = joint->pieces.count;
    add_piece(heap, joint, apexes, 0, face->count - 1);
    for (size_t i = first; i < joint->pieces.count; i++) {
        struct polygon_piece piece = joint->pieces.items[i];
        joint->pieces.items[i].outline |= i == first ? 4U : 0;
        add_piece(heap, joint, apexes, piece.corners[0], piece.corners[1]);
        add_piece(heap, joint, apexes, piece.corners[1], piece.corners[2]);
    }
    return true;
}

/* `cuts` are the face's own in each form, or NULL where it is convex. */
static bool add_joint_pieces(struct heap *heap, const struct polygons *const forms[FORMS],
                             const struct polygon_cut *const cuts[FORMS], uint32_t number,
                             struct polygons *joint) {
    struct face face = face_of(forms, number);
    for (size_t form = 0; form < FORMS; form++) {
        if (cuts[form] != NULL && cuts[form]->crossing_count > 0) {
            return false;
        }
    }
    for (size_t form = 0; form < FORMS; form++) {
        if (cuts[form] != NULL && cut_suits(&face, forms[form], cuts[form])) {
            for (uint32_t i = 0; i < cuts[form]->piece_count; i++) {
                HEAP_PUSH(heap, &joint->pieces,
                          forms[form]->pieces.items[cuts[form]->first_piece + i]);
            }
            return true;
        }
    }
    return search_cut(heap, &face, joint);
}

struct polygons cut_for_morph(struct compilation *c, const struct polygons *from,
                              const struct polygons *to, struct span span) {
    const struct polygons *const forms[FORMS] = {from, to};
    struct polygons joint = {0};
    struct tally unsuited = {0};
    size_t next[FORMS] = {0};
    for (uint32_t face = 0; face < forms[0]->faces.count; face++) {
        const struct polygon_cut *const cuts[FORMS] = {polygons_next_cut(forms[0], &next[0], face),
                                                       polygons_next_cut(forms[1], &next[1], face)};
        struct polygon_cut cut = {.face = face, .first_piece = (uint32_t)joint.pieces.count};
        if (cuts[0] == NULL && cuts[1] == NULL) {
            continue;
        }
        if (add_joint_pieces(&c->heap, forms, cuts, face, &joint)) {
            cut.piece_count = (uint32_t)joint.pieces.count - cut.first_piece;
            HEAP_PUSH(&c->heap, &joint.cuts, cut);
        } else {
            tally_add(&unsuited, span);
        }
    }
    diagnose_tally(c, DIAG_MORPH_OVERLAP, &unsuited,
                   "a face may fill wrongly as it morphs, since no cut into triangles was found "
                   "that suits both forms; split it into simpler faces");
    return joint;
}

static bool same_indices(const index_list *a, const index_list *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

bool have_same_faces(const struct polygons *a, const struct polygons *b) {
    bool same = a->faces.count == b->faces.count;
    for (size_t i = 0; same && i < a->faces.count; i++) {
        same = a->faces.items[i].end == b->faces.items[i].end;
    }
    return same && same_indices(&a->corners, &b->corners) && same_indices(&a->lines, &b->lines) &&
           same_indices(&a->points, &b->points);
}
