/* A short cut for what fills a generated scene: a run of instances such as
 *
 *     (I id child (R {2t}) (T 1 2.5) (color 1 0 0))
 *
 * The scanner and the grammar cost several times as much as reading these directly. Anything else,
 * and anything that they would report, ends the run and is left to them. */
#include "compiler/scd/tokens.h"

#include <string.h>

enum {
    MOST_CLAUSES = 8,
    MOST_VALUES = 4
};

/* Each range of text is known by its two ends. */
struct plain_word {
    const char *start, *end;
};

struct plain_clause {
    enum syntax_kind kind;
    struct plain_word whole;
    size_t value_count;
    struct plain_word values[MOST_VALUES];
};

struct plain_instance {
    struct plain_word whole, id, child; /* the id may be empty */
    size_t clause_count;
    struct plain_clause clauses[MOST_CLAUSES];
};

/* ---- Scanning. Each function gives the end of what it found, or else NULL. ---- */

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static const char *skip_spaces(const char *at) {
    while (*at == ' ') {
        at++;
    }
    return at;
}

static const char *skip_digits(const char *at) {
    while (is_digit(*at)) {
        at++;
    }
    return at;
}

static const char *scan_name(const char *start) {
    const char *at = start;
    while (((*at | ' ') >= 'a' && (*at | ' ') <= 'z') || is_digit(*at) || *at == '_' ||
           *at == '-' || *at == '.') {
        at++;
    }
    return at > start ? at : NULL;
}

static const char *scan_number(const char *start) {
    const char *digits = start + (*start == '-');
    const char *at = skip_digits(digits);
    if (at == digits) {
        return NULL;
    }
    at = *at == '.' ? skip_digits(at + 1) : at;
    if (*at == 'e' && (at[1] == '-' || at[1] == '+') && is_digit(at[2])) {
        at = skip_digits(at + 2);
    }
    return *at == ' ' || *at == ')' ? at : NULL;
}

static const char *scan_braces(const char *at) {
    for (int open = 0; open >= 0;) {
        at += 1 + strcspn(at + 1, "(){}\"#");
        if (*at != '(' && *at != ')') {
            return *at == '}' ? at + 1 : NULL;
        }
        open += *at == '(' ? 1 : -1;
    }
    return NULL;
}

static const char *scan_keyword(const char *at, enum syntax_kind *kind) {
    if ((at[0] == 'T' || at[0] == 'S' || at[0] == 'R') && at[1] == ' ') {
        *kind = at[0] == 'T' ? SYNTAX_TRANSLATE : at[0] == 'S' ? SYNTAX_SCALE : SYNTAX_ROTATE;
        return at + 1;
    }
    *kind = SYNTAX_COLOR;
    return strncmp(at, "color ", strlen("color ")) == 0 ? at + strlen("color") : NULL;
}

static const char *scan_clause(const char *start, struct plain_clause *clause) {
    const char *at = scan_keyword(start + 1, &clause->kind);
    size_t count = 0;
    for (; at != NULL && *(at = skip_spaces(at)) != ')' && count < MOST_VALUES; count++) {
        clause->values[count].start = at;
        at = clause->values[count].end = *at == '{' ? scan_braces(at) : scan_number(at);
    }
    if (at == NULL || *at != ')' || (syntax_forms(clause->kind) >> count & 1) == 0) {
        return NULL;
    }
    clause->value_count = count;
    clause->whole = (struct plain_word){start, at + 1};
    return at + 1;
}

static const char *scan_names(const char *at, struct plain_instance *instance) {
    struct plain_word first = {at, scan_name(at)};
    if (first.end == NULL) {
        return NULL;
    }
    at = skip_spaces(first.end);
    struct plain_word second = {at, scan_name(at)};
    instance->id = second.end == NULL ? (struct plain_word){0} : first;
    instance->child = second.end == NULL ? first : second;
    return instance->child.end;
}

static bool starts_instance(const char *at) {
    return at[0] == '(' && at[1] == 'I' && at[2] == ' ';
}

static const char *scan_instance(const char *start, struct plain_instance *instance) {
    const char *at = starts_instance(start) ? scan_names(skip_spaces(start + 2), instance) : NULL;
    size_t count = 0;
    size_t colors = 0;
    for (; at != NULL && *(at = skip_spaces(at)) == '(' && count < MOST_CLAUSES; count++) {
        at = scan_clause(at, &instance->clauses[count]);
        colors += instance->clauses[count].kind == SYNTAX_COLOR;
    }
    if (at == NULL || *at != ')' || colors > 1) {
        return NULL;
    }
    instance->clause_count = count;
    instance->whole = (struct plain_word){start, at + 1};
    return at + 1;
}

/* ---- Building ---- */

static struct span span_of(const struct source *source, struct plain_word word) {
    return (struct span){source, (uint32_t)(word.start - source->text),
                         (uint32_t)(word.end - source->text)};
}

static void add_clause(struct scd_parser *p, const struct source *source,
                       const struct plain_clause *clause) {
    struct span whole = span_of(source, clause->whole);
    syntax_open(p->builder, clause->kind, whole.start);
    for (size_t i = 0; i < clause->value_count; i++) {
        struct span value = span_of(source, clause->values[i]);
        if (*clause->values[i].start != '{') {
            syntax_add(p->builder, SYNTAX_NUMBER, value);
        } else if (!expression_read(&p->expressions, value, value.end, p->builder)) {
            syntax_spoil(p->builder);
        }
    }
    syntax_close(p->builder, whole.end);
}

static void add_instance(struct scd_parser *p, const struct source *source,
                         const struct plain_instance *instance) {
    struct span whole = span_of(source, instance->whole);
    syntax_open(p->builder, SYNTAX_INSTANCE, whole.start);
    if (instance->id.start != NULL) {
        syntax_add(p->builder, SYNTAX_NAME, span_of(source, instance->id));
    }
    syntax_add(p->builder, SYNTAX_REFERENCE, span_of(source, instance->child));
    for (size_t i = 0; i < instance->clause_count; i++) {
        add_clause(p, source, &instance->clauses[i]);
    }
    syntax_close(p->builder, whole.end);
}

/* Elsewhere, and after a mistake, brackets.c may doubt a bracket that looks sound. */
static bool is_in_sound_group(const struct scd_parser *p) {
    return depth(p) == 1 && innermost(p)->keyword->kind == SYNTAX_GROUP && p->skipped.count == 0 &&
           p->closing == 0 && !p->c->diagnostics.broken;
}

void scd_read_plain_instances(struct scd_parser *p) {
    if (p->next.kind != TOKEN_OPEN || !is_in_sound_group(p)) {
        return;
    }
    const struct source *source = p->next.span.source;
    const char *at = span_text(p->next.span);
    uint32_t reached = 0;
    for (struct plain_instance instance; (at = scan_instance(at, &instance)) != NULL;) {
        uint32_t end = (uint32_t)(at - source->text);
        at = source->text + source_skip_blanks(source, end);
        if (*at != ')' && !starts_instance(at)) {
            break; /* its ')' may be one too many */
        }
        add_instance(p, source, &instance);
        reached = end;
    }
    if (reached > 0) {
        innermost(p)->place &= ~(unsigned)SCD_HEADS;
        scd_shorten_next(p, (struct span){source, reached - 1, reached}, TOKEN_CLOSE);
        take(p);
    }
}
