/* The SCD grammar's actions, which build the syntax tree. */
#include "compiler/scd/parser.h"
#include "compiler/syntax/words.h"

#include <string.h>

void scd_add_skipped(struct scd_parser *p, uint32_t before) {
    size_t added = 0;
    for (; added < p->skipped.count && p->skipped.items[added].start < before; added++) {
        syntax_add(p->builder, SYNTAX_SKIPPED, p->skipped.items[added]);
    }
    if (added > 0) {
        p->skipped.count -= added;
        memmove(p->skipped.items, p->skipped.items + added,
                p->skipped.count * sizeof *p->skipped.items);
    }
}

void scd_open(struct scd_parser *p, const struct scd_keyword *keyword, struct span opening) {
    if (p->skipped.count > 0) {
        scd_add_skipped(p, opening.start);
    }
    syntax_open(p->builder, keyword->kind, opening.start);
    p->value_name.source = NULL;
    p->value_count = 0;
    p->values_faulty = false;
}

void scd_close(struct scd_parser *p, struct span closer) {
    if (p->skipped.count > 0) {
        scd_add_skipped(p, closer.end);
    }
    syntax_close(p->builder, closer.end);
}

void scd_spoil(struct scd_parser *p) {
    if (p->value_name.source != NULL) {
        syntax_excuse(p->builder, p->value_name);
    }
    syntax_spoil(p->builder);
}

void scd_close_faulty(struct scd_parser *p, struct span closer) {
    scd_spoil(p);
    scd_close(p, closer);
}

void scd_declare(struct scd_parser *p, struct span name) {
    scd_token(p, SYNTAX_NAME, name);
    p->value_name = name;
    enum syntax_kind owner = syntax_innermost(p->builder, name.end).kind;
    p->may_have_parameters |= owner == SYNTAX_PARAMETER || owner == SYNTAX_IMPORT;
}

void scd_open_named(struct scd_parser *p, const struct scd_keyword *keyword, struct span opening) {
    scd_open(p, keyword, opening);
    if (keyword->kind == SYNTAX_ARGUMENT) {
        scd_token(p, SYNTAX_REFERENCE, scd_head(opening));
    } else {
        scd_declare(p, scd_head(opening));
    }
}

void scd_token(struct scd_parser *p, enum syntax_kind kind, struct span token) {
    syntax_add(p->builder, kind, token);
}

void scd_lost_name(struct scd_parser *p, struct span opening) {
    scd_token(p, SYNTAX_NAME, span_prefix(opening, 0));
}

void scd_file_name(struct scd_parser *p, struct span string) {
    bool is_empty = span_size(string) == 2;
    bool is_sound = !is_empty && memchr(span_text(string), '\0', span_size(string)) == NULL;
    if (!is_sound) {
        diagnose(p->c, DIAG_SYNTAX, string, "a file name cannot %s",
                 is_empty ? "be empty" : "hold a NUL");
    }
    scd_token(p, is_sound ? SYNTAX_STRING : SYNTAX_ERROR, string);
}

/* ---- Repeats ---- */

/* A clause that names something is known by that name. */
static struct span gist_of(const struct syntax *clause) {
    bool has_name = clause->kind >= SYNTAX_USE_MATERIAL && clause->kind <= SYNTAX_MORPH;
    return has_name ? syntax_first(clause).span : clause->span;
}

static void warn_of_overrides(struct compilation *c, const struct syntax *owner) {
    struct span earlier[SYNTAX_KINDS];
    bool seen[SYNTAX_KINDS] = {false};
    for (struct syntax clause = syntax_children(owner); syntax_next(&clause);) {
        if (clause.kind < SYNTAX_USE_MATERIAL || syntax_is_transform(clause.kind) ||
            clause.kind == SYNTAX_POINT) {
            continue;
        }
        struct span span = gist_of(&clause);
        enum syntax_kind key = clause.kind == SYNTAX_HSV ? SYNTAX_COLOR : clause.kind;
        if (seen[key]) {
            diagnose(c, DIAG_REPEATED, span, "'%s' overrides an earlier setting", QUOTE(span));
            diagnose_note(c, earlier[key], "the earlier one is here");
        }
        seen[key] = true;
        earlier[key] = span;
    }
}

void scd_close_clauses(struct scd_parser *p, struct span closer) {
    struct syntax owner = syntax_innermost(p->builder, closer.end);
    warn_of_overrides(p->c, &owner);
    scd_close(p, closer);
}

void scd_scene(struct scd_parser *p, struct span opening) {
    if (p->first_scene.source == NULL) {
        p->first_scene = opening;
        return;
    }
    diagnose(p->c, DIAG_DUPLICATE_SCENE, opening, "a second Scene; put all the settings in one");
    diagnose_note(p->c, p->first_scene, "the first is here");
}

void scd_render(struct scd_parser *p, struct span name, struct span closer) {
    if (p->last_render.source != NULL) {
        diagnose(p->c, DIAG_REPEATED, name, "a second Render; the last one counts");
        diagnose_note(p->c, p->last_render, "the earlier one is here");
    }
    p->last_render = name;
    scd_token(p, SYNTAX_REFERENCE, name);
    scd_close(p, closer);
}

void scd_lost_render(struct scd_parser *p, struct span closer) {
    p->builder->tree->losses.root = true;
    scd_close_faulty(p, closer);
}
