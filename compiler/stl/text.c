/* A text STL is one or more solids, each a list of facets. Only a solid's name cares for lines. */
#include "compiler/mesh/faces.h"
#include "compiler/mesh/weld.h"
#include "compiler/model/tokens.h"
#include "compiler/stl/stl.h"
#include "compiler/syntax/words.h"

#include <string.h>

struct parser {
    struct compilation *c;
    struct tokens tokens;
    struct polygons loops; /* with a position for each corner, and no corners */
    struct tally short_faces;
};

/* A name is the rest of its line, unless the whole file is one line: true if a facet ends it. */
static bool skip_name(struct tokens *tokens) {
    struct tokens ahead = *tokens;
    for (struct span word; span_size(word = tokens_next_in_line(&ahead)) > 0; *tokens = ahead) {
        if (span_spells(word, "facet") && span_spells(tokens_peek(ahead), "normal")) {
            return true;
        }
    }
    return false;
}

/* A binary file's count has a NUL in it, and its header often starts with "solid". Text may be
 * padded with them at its end. */
static bool is_binary(const struct source *file) {
    return strlen(file->text) < tokens_last(file).end;
}

/* An OBJ may start with an unknown statement, so this looks beyond the first word. */
bool stl_recognizes_text(const struct source *file) {
    struct tokens tokens = {file, 0};
    if (!span_spells(tokens_next(&tokens), "solid") || is_binary(file)) {
        return false;
    }
    skip_name(&tokens);
    return tokens_may_be(tokens, "facet") || tokens_may_be(tokens, "endsolid");
}

static bool refuse(struct parser *p, struct span word, const char *expected) {
    struct span last = tokens_last(word.source);
    if (word.end >= last.end) {
        diagnose(p->c, DIAG_BAD_MODEL, last, "this STL is cut short: it ends where %s should be",
                 expected);
    } else {
        diagnose(p->c, DIAG_BAD_MODEL, word, "expected %s, found '%s'", expected, QUOTE(word));
        word_explain(p->c, word);
    }
    return false;
}

/* Whether a word is "end" and then `block`. Some exporters put a blank between the two. */
static bool closes(struct parser *p, struct span word, const char *block) {
    if (span_size(word) < 3 || !span_spells(span_prefix(word, 3), "end")) {
        return false;
    }
    word.start += 3;
    return span_spells(span_size(word) == 0 ? tokens_next_in_line(&p->tokens) : word, block);
}

static bool expect(struct parser *p, const char *keyword, const char *quoted) {
    struct span word = tokens_next(&p->tokens);
    return span_spells(word, keyword) || refuse(p, word, quoted);
}

static bool read_vertex(struct parser *p) {
    double xyz[3];
    for (int i = 0; i < 3; i++) {
        struct span word;
        tokens_find_word(&p->tokens);
        if (!tokens_number(&p->tokens, &word, &xyz[i])) {
            return refuse(p, word, "a number");
        }
        if (!polygons_can_hold(xyz[i])) {
            tokens_refuse_coordinate(p->c, word, xyz[i]);
            return false;
        }
    }
    HEAP_PUSH(&p->c->heap, &p->loops.positions, vec3_from_doubles(xyz));
    return true;
}

/* The normal is not used, so it may be missing or be no number. */
static bool skip_normal(struct parser *p) {
    struct span word = tokens_next(&p->tokens);
    for (int left = span_spells(word, "normal") ? 4 : 0; left > 0 && !span_spells(word, "outer");
         left--) {
        word = tokens_next(&p->tokens);
    }
    return span_spells(word, "outer") || refuse(p, word, "'outer loop'");
}

static bool read_facet(struct parser *p, struct span facet) {
    if (!skip_normal(p) || !expect(p, "loop", "'loop'")) {
        return false;
    }
    size_t start = p->loops.positions.count;
    struct span word;
    while (span_spells(word = tokens_next(&p->tokens), "vertex")) {
        if (!read_vertex(p)) {
            return false;
        }
    }
    if (!closes(p, word, "loop")) {
        return refuse(p, word, "'vertex' or 'endloop'");
    }
    if (p->loops.positions.count - start < 3) {
        tally_add(&p->short_faces, facet);
        p->loops.positions.count = start;
    }
    HEAP_PUSH(&p->c->heap, &p->loops.faces,
              (struct polygon_face){(uint32_t)p->loops.positions.count, facet.start});
    word = tokens_next(&p->tokens);
    return closes(p, word, "facet") || refuse(p, word, "'endfacet'");
}

static bool read_facets(struct parser *p) {
    struct span word;
    while (span_spells(word = tokens_next(&p->tokens), "facet")) {
        if (!read_facet(p, word)) {
            return false;
        }
    }
    return closes(p, word, "solid") || refuse(p, word, "'facet' or 'endsolid'");
}

/* In a file of one line, the next solid's start is lost in the last one's name. */
static bool read_solid(struct parser *p) {
    skip_name(&p->tokens);
    bool sound = read_facets(p);
    while (sound && skip_name(&p->tokens)) {
        sound = read_facets(p);
    }
    return sound;
}

/* Between and after the solids may stand stray text, but never a facet. */
static bool read_solids(struct parser *p) {
    for (struct span word; span_size(word = tokens_next(&p->tokens)) > 0;) {
        if (span_spells(word, "facet")) {
            return refuse(p, word, "'solid'");
        }
        if (span_spells(word, "solid") && !read_solid(p)) {
            return false;
        }
    }
    return true;
}

static bool make_mesh(struct parser *p, struct mesh *mesh) {
    struct heap *heap = &p->c->heap;
    const struct polygons *loops = &p->loops;
    struct mesh corners = {0};
    mesh_set_positions(heap, &corners, loops->positions.items, loops->positions.count);
    mesh->origin = corners.origin;
    uint32_t *vertices = heap_resize(heap, NULL, corners.positions.count, sizeof *vertices);
    struct welder welder = weld_begin(heap, mesh, loops->faces.count / 2);
    weld(&welder, corners.positions.items, corners.positions.count, vertices);
    weld_end(&welder);
    mesh_discard(&corners);
    bool sound = true;
    for (uint32_t face = 0; sound && face < loops->faces.count; face++) {
        uint32_t start = polygons_face_start(loops, face);
        struct polygon_face loop = loops->faces.items[face];
        struct span facet = {loops->source, loop.at, loop.at + sizeof "facet" - 1};
        sound = mesh_add_face(p->c, mesh, vertices + start, loop.end - start, face, facet);
    }
    heap_free(vertices);
    return sound;
}

bool stl_read_text(struct model_reader *reader) {
    struct parser p = {reader->c, {reader->file, 0}, .loops.source = reader->file};
    source_normalize(&p.c->heap, reader->file);
    bool sound = read_solids(&p) && make_mesh(&p, model_add_whole(&p.c->heap, reader->model, NULL));
    if (sound) {
        diagnose_tally(p.c, DIAG_SHORT_FACE, &p.short_faces, POLYGONS_SHORT_FACE);
    }
    polygons_discard(&p.loops);
    return sound;
}
