/* Runs the OBJ grammar over a file, and checks what only the whole file can show. */
#include "compiler/obj/obj.h"

#include "compiler/obj/grammar.h"
#include "compiler/obj/parser.h"
#include "compiler/syntax/words.h"

#include <string.h>

DECLARE_SCANNER(obj);

int obj_lex(struct span *span, struct obj_parser *p) {
    int kind = obj_scanner_lex(p->scanner);
    *span = p->scan.token;
    return kind;
}

void obj_refuse_keyword(struct obj_parser *p, struct span word) {
    diagnose(p->c, DIAG_SYNTAX, word, "'%s' needs a space after its keyword", QUOTE(word));
    p->failed = p->miscounted = true;
}

void obj_refuse_word(struct obj_parser *p, bool wanted_number) {
    struct span word = p->scan.token;
    if (p->line_failed) {
        return;
    }
    p->failed = p->line_failed = true;
    if (wanted_number) {
        word_refuse_number(p->c, word);
    } else if (!word_refuse_encoding(p->c, word)) {
        diagnose(p->c, DIAG_BAD_NUMBER, word,
                 "expected a corner such as 1, 1/2, 1//3 or 1/2/3, found '%s'", QUOTE(word));
    }
}

/* A missing vertex is one mistake, however many faces use it, and so is one faulty line. */
static void check_forward_indices(struct obj_parser *p) {
    struct compilation *c = p->c;
    size_t count = p->polygons->positions.count;
    uint32_t reported_vertex = FMT_NONE;
    uint32_t reported_line = 0;
    for (size_t i = 0; i < p->forward_indices.count; i++) {
        const struct obj_forward_index *use = &p->forward_indices.items[i];
        uint32_t line = source_line(use->word.source, use->word.start);
        if (use->vertex >= count && use->vertex != reported_vertex && line != reported_line) {
            diagnose(c, DIAG_BAD_INDEX, use->word, "there is no vertex %s: the file has %zu",
                     QUOTE(use->word), count);
            reported_vertex = use->vertex;
            reported_line = line;
            p->failed = true;
        }
    }
}

/* Makes the corners that use these attributes go without. */
static void drop_attributes(struct heap *heap, index_list *list, size_t count,
                            index_list *missing) {
    if (missing->count == 0) {
        return;
    }
    bool *is_missing = heap_filled(heap, count, sizeof *is_missing, 0);
    for (size_t i = 0; i < missing->count; i++) {
        is_missing[missing->items[i]] = true;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] < count && is_missing[list->items[i]]) {
            list->items[i] = FMT_NONE;
        }
    }
    heap_free(is_missing);
    HEAP_DISCARD(missing);
}

/* A face has an attribute at every corner, or at none. */
static void check_attribute(struct obj_parser *p, index_list *list, size_t count,
                            const char *message) {
    const struct polygons *polygons = p->polygons;
    struct tally strays = {0};
    for (size_t face = 0; list->count > 0 && face < polygons->faces.count; face++) {
        uint32_t start = polygons_face_start(polygons, face);
        uint32_t end = polygons->faces.items[face].end;
        bool whole = true;
        bool stray = false;
        for (uint32_t i = start; i < end; i++) {
            whole &= list->items[i] < count;
            stray |= list->items[i] >= count && list->items[i] != FMT_NONE;
        }
        if (!whole) {
            memset(list->items + start, 0xFF, (end - start) * sizeof *list->items);
        }
        if (stray) {
            tally_add(&strays, polygons_face_span(polygons, face));
        }
    }
    diagnose_tally(p->c, DIAG_BAD_ATTRIBUTE_INDEX, &strays, message);
    if (count == 0) {
        HEAP_DISCARD(list);
    }
}

static void warn_of_omissions(struct obj_parser *p) {
    struct compilation *c = p->c;
    struct polygons *polygons = p->polygons;
    drop_attributes(&c->heap, &polygons->corner_uvs, polygons->uvs.count, &p->missing_uvs);
    drop_attributes(&c->heap, &polygons->corner_normals, polygons->normals.count,
                    &p->missing_normals);
    diagnose_tally(
        c, DIAG_BAD_ATTRIBUTE, &p->not_finite,
        "this number is not finite, or is too large, so faces that use this line go without it");
    diagnose_tally(c, DIAG_SKIPPED_CALL, &p->calls,
                   "'call' is skipped, so the file that it names is not drawn; include that file "
                   "in the scene");
    check_attribute(p, &polygons->corner_uvs, polygons->uvs.count,
                    "a vt index is out of range, so this face goes without a texture");
    check_attribute(p, &polygons->corner_normals, polygons->normals.count,
                    "a vn index is out of range, so this face is shaded flat");
    diagnose_tally(c, DIAG_SHORT_FACE, &p->short_faces, POLYGONS_SHORT_FACE);
    diagnose_tally(c, DIAG_SHORT_FACE, &p->short_lines,
                   "a line with fewer than 2 points is skipped");
    diagnose_tally(c, DIAG_FREE_FORM, &p->free_forms,
                   "free-form curves and surfaces are skipped; export the model as polygons");
}

/* A file of vertices and nothing else is a point cloud. A curve's control points are not. */
static void draw_bare_vertices(struct obj_parser *p) {
    struct polygons *polygons = p->polygons;
    size_t others = polygons->faces.count + polygons->lines.count + polygons->points.count +
                    p->short_lines.count + p->free_forms.count;
    polygons->is_cloud = others == 0;
    for (uint32_t i = 0; others == 0 && i < polygons->positions.count; i++) {
        HEAP_PUSH(&p->c->heap, &polygons->points, i);
    }
}

/* A backslash at the very end continues the line with nothing. */
static struct span text_of(const struct source *source) {
    uint32_t end = source->size;
    while (end > 0 && strchr(" \t\r", source->text[end - 1]) != NULL) {
        end--;
    }
    return (struct span){source, 0,
                         end > 0 && source->text[end - 1] == '\\' ? end - 1 : source->size};
}

/* Past the first line break that no backslash could continue, or at the text's end. */
static uint32_t statement_end(struct span text) {
    for (bool may_continue = true; may_continue && span_size(text) > 0;) {
        const char *line = span_text(text);
        const char *newline = memchr(line, '\n', span_size(text));
        uint32_t size = newline == NULL ? span_size(text) : (uint32_t)(newline - line) + 1;
        may_continue = memchr(line, '\\', size) != NULL;
        text.start += size;
    }
    return text.start;
}

static void read_statements(struct obj_parser *p, struct span text) {
    obj_scanner_lex_init_extra(&p->scan, &p->scanner);
    while (span_size(text) > 0) {
        text.start = (uint32_t)(obj_read_plain(p, span_text(text)) - text.source->text);
        struct span statement = {text.source, text.start, statement_end(text)};
        p->scan = scan_of(&p->c->heap, statement);
        obj_scanner_restart(NULL, p->scanner);
        obj_parse(p);
        text.start = statement.end;
    }
    obj_scanner_lex_destroy(p->scanner);
}

bool obj_read(struct compilation *c, const struct source *source, struct polygons *polygons,
              struct obj_looks *looks) {
    *polygons = (struct polygons){.source = source};
    struct obj_parser p = {.c = c, .polygons = polygons, .looks = looks, .scan.heap = &c->heap};
    read_statements(&p, text_of(source));
    if (!p.miscounted) {
        check_forward_indices(&p);
    }
    HEAP_DISCARD(&p.forward_indices);
    if (!p.failed) {
        warn_of_omissions(&p);
        draw_bare_vertices(&p);
    }
    return !p.failed;
}
