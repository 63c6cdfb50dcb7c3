/* The actions for solids, lights and groups, and what every element's lines have in common. */
#include "compiler/cs4451/grammar.h"
#include "compiler/cs4451/parser.h"
#include "compiler/syntax/parse.h"
#include "compiler/syntax/words.h"
#include "format/tables.h"

#include <string.h>

int cs4451_lex(const struct line **line, struct cs4451_parser *p) {
    *line = lines_next(&p->lines);
    return (*line)->kind;
}

void parse_cs4451(struct compilation *c) {
    struct cs4451_parser p = {.c = c};
    lines_begin(&p.lines, c);
    cs4451_parse(&p);
    lines_end(&p.lines);
    HEAP_DISCARD(&p.suspects);
}

/* ---- Parts of lines ---- */

void cs4451_begin(struct cs4451_parser *p, const struct line *header) {
    p->keyword = header->keyword;
    p->header = line_from(header, 0);
    p->lacks_line = p->has_color = false;
    if (header->words.count == 1) {
        diagnose(p->c, DIAG_SYNTAX, p->header, "expected a name after '%s'",
                 QUOTE(p->c, p->header));
    }
}

void cs4451_define(struct cs4451_parser *p, const struct line *header, uint8_t kind) {
    cs4451_begin(p, header);
    struct span name = {p->header.start, p->header.start};
    if (header->words.count == 4 && header->words.items[1].is_number) {
        diagnose(p->c, DIAG_SYNTAX, line_from(header, 1), "expected a name before the colour");
    } else if (header->words.count > 1) {
        name = line_word(header, 1);
    }
    p->definition = word_define(p->c, kind, name);
    p->definition->faulty = span_size(name) == 0;
}

bool cs4451_number(struct cs4451_parser *p, const struct line *line, size_t word, double *number) {
    if (!line->words.items[word].is_number) {
        word_refuse_number(p->c, line_word(line, word));
        word_excuse(p->c, line_word(line, word));
        return false;
    }
    return word_number(p->c, line_word(line, word), number);
}

bool cs4451_numbers(struct cs4451_parser *p, const struct line *line, size_t first, size_t count,
                    const char *subject, double *numbers) {
    size_t found = 0;
    for (; first + found < line->words.count; found++) {
        double surplus = 0;
        if (!cs4451_number(p, line, first + found, found < count ? &numbers[found] : &surplus)) {
            return false;
        }
    }
    return word_count_numbers(p->c, line_from(line, 0), subject, count, count, &found);
}

static void add_clause(struct cs4451_parser *p, int key, struct span span, const double *numbers,
                       size_t count) {
    union ast_value values[4] = {{0}};
    for (size_t i = 0; i < count; i++) {
        values[i] = ast_number(numbers[i]);
    }
    ast_add_clause(&p->c->heap, &p->c->ast, &p->definition->clauses, key, span, values, count);
}

void cs4451_color(struct cs4451_parser *p, const struct line *line, size_t first) {
    double color[3] = {0};
    p->has_color = true;
    if (!p->definition->faulty && cs4451_numbers(p, line, first, 3, "a colour", color)) {
        add_clause(p, KEY_COLOR, line_from(line, first), color, 3);
    }
}

void cs4451_end_line(struct cs4451_parser *p, const struct line *line, size_t first,
                     const char *rule) {
    if (line->words.count > first) {
        struct span rest = line_from(line, first);
        diagnose(p->c, DIAG_SYNTAX, rest, "unexpected '%s': %s", QUOTE(p->c, rest), rule);
        word_explain(p->c, rest);
        word_excuse(p->c, line_word(line, first));
        p->lacks_line = true;
    }
}

void cs4451_missing(struct cs4451_parser *p, const char *what) {
    if (!p->lacks_line) {
        diagnose(p->c, DIAG_MISSING_LINE, p->header, "this %s lacks a line with %s",
                 p->keyword->word, what);
    }
    p->lacks_line = true;
}

/* ---- Elements ---- */

void cs4451_solid(struct cs4451_parser *p, const struct line *header) {
    cs4451_define(p, header, (uint8_t)header->keyword->meaning);
    if (p->definition->kind == FMT_SPHERE) {
        add_clause(p, KEY_RADIUS, p->header, &(double){0.5}, 1);
    }
    cs4451_color(p, header, 2);
}

void cs4451_light(struct cs4451_parser *p, const struct line *header) {
    cs4451_define(p, header, FMT_LIGHT);
    add_clause(p, KEY_TYPE, p->header, &(double){header->keyword->meaning}, 1);
    if (header->words.count > 2) {
        cs4451_color(p, header, 2);
    }
}

void cs4451_light_color(struct cs4451_parser *p, const struct line *line) {
    const struct ast_clause *earlier = ast_find(&p->c->ast, p->definition->clauses, KEY_COLOR);
    if (earlier != NULL) {
        diagnose(p->c, DIAG_REPEATED, line_from(line, 0), "a second colour; the last one counts");
        diagnose_note(p->c, ast_clause_span(earlier), "the earlier one is here");
    }
    cs4451_color(p, line, 0);
}

void cs4451_end_light(struct cs4451_parser *p) {
    if (!p->has_color) {
        cs4451_missing(p, "its colour");
    }
}

void cs4451_group(struct cs4451_parser *p, const struct line *header) {
    cs4451_define(p, header, FMT_GROUP);
    cs4451_end_line(p, header, 2, "a group's transformation and its children each have a line");
}

void cs4451_transformation(struct cs4451_parser *p, const struct line *line) {
    struct compilation *c = p->c;
    if (line->keyword == NULL) {
        struct span word = line_word(line, 0);
        struct suggestion suggestion = cs4451_nearest(&c->scene, word, LINE_TRANSFORMATION);
        diagnose(c, DIAG_UNKNOWN_KEY, word, "unknown transformation '%s'", QUOTE(c, word));
        if (!word_suggest(c, &suggestion)) {
            diagnose_hint(
                c, "expected identity, translate, scale, rotate, rotateX, rotateY or rotateZ");
        }
        return;
    }
    int kind = line->keyword->meaning;
    size_t count = fmt_transformations[kind].argument_count;
    double arguments[4] = {0};
    if (cs4451_numbers(p, line, 1, count, line->keyword->word, arguments)) {
        add_clause(p, KEY_TRANSFORMATION + kind, line_from(line, 0), arguments, count);
    }
}

void cs4451_children(struct cs4451_parser *p, const struct line *line) {
    struct compilation *c = p->c;
    for (size_t i = 0; i < line->words.count; i++) {
        struct ast_reference child = word_reference(c, line_word(line, i));
        if (c->scene.text[child.at] == '/') {
            break; /* the rest was meant as a comment */
        }
        word_place(c, c->ast.symbols.items[child.symbol].name, child.at, child);
    }
}

/* ---- Lines that belong nowhere ---- */

void cs4451_refuse_element(struct cs4451_parser *p, const struct line *header) {
    struct compilation *c = p->c;
    struct span word = line_word(header, 0);
    struct suggestion suggestion = cs4451_nearest(&c->scene, word, LINE_UNKNOWN);
    if (!word_refuse_encoding(c, word)) {
        diagnose(c, DIAG_UNKNOWN_STATEMENT, word, "unknown element '%s'", QUOTE(c, word));
    }
    word_explain(c, word);
    bool follows_children = header->previous_kind == LINE_NAMES && p->keyword != NULL &&
                            p->keyword->token == LINE_GROUP;
    if (!word_suggest(c, &suggestion)) {
        diagnose_hint(c, follows_children ? "if these are more children, put them all on one line"
                                          : "expected cube, sphere, polygon, mesh, ambientlight, "
                                            "pointlight, group or window");
    }
    c->ast.incomplete = true;
    word_excuse(c, word);
    if (header->words.count > 1) {
        word_excuse(c, line_word(header, 1));
    }
}

void cs4451_refuse_line(struct cs4451_parser *p) {
    struct compilation *c = p->c;
    const struct line *line = &p->lines.ring[p->lines.current];
    struct span span = line_from(line, 0);
    if (line->kind == LINE_TRANSFORMATION && line->previous_kind == LINE_TRANSFORMATION) {
        diagnose(c, DIAG_MISPLACED, span, "a group has one transformation; for more, nest groups");
    } else if (line->kind == LINE_TRANSFORMATION) {
        diagnose(c, DIAG_MISPLACED, span, "a transformation belongs on the line after 'group'");
        c->ast.lost_names++;
    } else if (line->kind == LINE_SETTING) {
        diagnose(c, DIAG_MISPLACED, span, "'%s' belongs after 'window', before the root's name",
                 QUOTE(c, line_word(line, 0)));
        c->ast.incomplete = true;
    } else {
        diagnose(c, DIAG_SYNTAX, span, "expected an element, found '%s'", QUOTE(c, span));
        c->ast.lost_names++;
    }
}
