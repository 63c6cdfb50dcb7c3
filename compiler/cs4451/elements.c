/* The actions for solids, lights and groups, and what every element's lines have in common. */
#include "compiler/cs4451/grammar.h"
#include "compiler/cs4451/parser.h"
#include "compiler/syntax/words.h"

int cs4451_lex(const struct line **line, struct cs4451_parser *p) {
    *line = lines_next(&p->lines);
    return (*line)->kind;
}

void cs4451_read(struct compilation *c, struct syntax_builder *builder) {
    struct cs4451_parser p = {.c = c, .builder = builder};
    lines_begin(&p.lines, &c->heap, builder->tree->source);
    cs4451_parse(&p);
    lines_end(&p.lines);
}

/* ---- Parts of lines ---- */

void cs4451_reach(struct cs4451_parser *p, const struct line *line) {
    p->reached = line_from(line, 0).end;
}

void cs4451_close(struct cs4451_parser *p) {
    syntax_close(p->builder, p->reached);
}

void cs4451_begin(struct cs4451_parser *p, const struct line *header) {
    p->keyword = header->keyword;
    p->header = line_from(header, 0);
    p->lacks_line = p->has_color = false;
    p->color = (struct span){0};
    syntax_open(p->builder, header->keyword->kind, p->header.start);
    cs4451_reach(p, header);
    if (header->words.count == 1) {
        diagnose(p->c, DIAG_SYNTAX, p->header, "expected a name after '%s'", QUOTE(p->header));
    }
}

void cs4451_define(struct cs4451_parser *p, const struct line *header) {
    cs4451_begin(p, header);
    struct span name = span_prefix(p->header, 0);
    if (header->words.count == 4 && header->words.items[1].is_number) {
        diagnose(p->c, DIAG_SYNTAX, line_from(header, 1), "expected a name before the colour");
    } else if (header->words.count > 1) {
        name = line_word(header, 1);
    }
    syntax_add(p->builder, SYNTAX_NAME, name);
    p->lacks_name = span_size(name) == 0;
}

bool cs4451_numbers(struct cs4451_parser *p, const struct line *line, size_t first) {
    for (size_t i = first; i < line->words.count; i++) {
        if (!line->words.items[i].is_number) {
            word_refuse_number(p->c, line_word(line, i));
            syntax_excuse(p->builder, line_word(line, i));
            return false;
        }
        syntax_add(p->builder, SYNTAX_NUMBER, line_word(line, i));
    }
    return true;
}

bool cs4451_clause(struct cs4451_parser *p, enum syntax_kind kind, const char *subject,
                   const struct line *line, size_t first, size_t first_number) {
    cs4451_reach(p, line);
    syntax_open(p->builder, kind,
                first < line->words.count ? line_word(line, first).start : p->reached);
    bool sound = cs4451_numbers(p, line, first_number) &&
                 word_count_numbers(p->c, line_from(line, 0), subject, kind,
                                    line->words.count - first_number);
    if (!sound) {
        syntax_spoil(p->builder);
    }
    cs4451_close(p);
    return sound;
}

void cs4451_color(struct cs4451_parser *p, const struct line *line, size_t first) {
    p->has_color = true;
    if (!p->lacks_name && cs4451_clause(p, SYNTAX_COLOR, "a colour", line, first, first)) {
        p->color = line_from(line, first);
    }
}

void cs4451_end_line(struct cs4451_parser *p, const struct line *line, size_t first,
                     const char *rule) {
    if (line->words.count > first) {
        struct span rest = line_from(line, first);
        diagnose(p->c, DIAG_SYNTAX, rest, "unexpected '%s': %s", QUOTE(rest), rule);
        word_explain(p->c, rest);
        syntax_excuse(p->builder, line_word(line, first));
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
    cs4451_define(p, header);
    cs4451_color(p, header, 2);
}

void cs4451_light(struct cs4451_parser *p, const struct line *header) {
    cs4451_define(p, header);
    if (header->words.count > 2) {
        cs4451_color(p, header, 2);
    }
}

void cs4451_light_color(struct cs4451_parser *p, const struct line *line) {
    if (p->color.source != NULL) {
        diagnose(p->c, DIAG_REPEATED, line_from(line, 0), "a second colour; the last one counts");
        diagnose_note(p->c, p->color, "the earlier one is here");
    }
    cs4451_color(p, line, 0);
}

void cs4451_end_light(struct cs4451_parser *p) {
    if (!p->has_color) {
        cs4451_missing(p, "its colour");
    }
}

void cs4451_group(struct cs4451_parser *p, const struct line *header) {
    cs4451_define(p, header);
    cs4451_end_line(p, header, 2, "a group's transformation and its children each have a line");
}

void cs4451_transformation(struct cs4451_parser *p, const struct line *line) {
    struct compilation *c = p->c;
    if (line->keyword == NULL) {
        cs4451_reach(p, line);
        struct span word = line_word(line, 0);
        struct suggestion suggestion = cs4451_nearest(word, LINE_TRANSFORMATION);
        diagnose(c, DIAG_UNKNOWN_KEY, word, "unknown transformation '%s'", QUOTE(word));
        if (!diagnose_suggestion(c, &suggestion)) {
            diagnose_hint(
                c, "expected identity, translate, scale, rotate, rotateX, rotateY or rotateZ");
        }
        return;
    }
    cs4451_clause(p, line->keyword->kind, line->keyword->word, line, 0, 1);
}

void cs4451_children(struct cs4451_parser *p, const struct line *line) {
    cs4451_reach(p, line);
    for (size_t i = 0; i < line->words.count; i++) {
        struct span child = line_word(line, i);
        syntax_open(p->builder, SYNTAX_INSTANCE, child.start);
        syntax_add(p->builder, SYNTAX_REFERENCE, child);
        syntax_close(p->builder, child.end);
        if (*span_text(child) == '/') {
            break; /* it is no name, and the rest was meant as a comment */
        }
    }
}

/* ---- Lines that belong nowhere ---- */

void cs4451_refuse_element(struct cs4451_parser *p, const struct line *header) {
    struct compilation *c = p->c;
    struct span word = line_word(header, 0);
    struct suggestion suggestion = cs4451_nearest(word, LINE_UNKNOWN);
    if (!word_refuse_encoding(c, word)) {
        diagnose(c, DIAG_UNKNOWN_STATEMENT, word, "unknown element '%s'", QUOTE(word));
    }
    word_explain(c, word);
    bool follows_children = header->previous_kind == LINE_NAMES && p->keyword != NULL &&
                            p->keyword->token == LINE_GROUP;
    if (!diagnose_suggestion(c, &suggestion)) {
        diagnose_hint(c, follows_children ? "if these are more children, put them all on one line"
                                          : "expected cube, sphere, polygon, mesh, ambientlight, "
                                            "pointlight, group or window");
    }
    syntax_open(p->builder, SYNTAX_SKIPPED, word.start);
    cs4451_reach(p, header);
    p->builder->tree->losses.root = true;
    syntax_excuse(p->builder, word);
    if (header->words.count > 1) {
        syntax_excuse(p->builder, line_word(header, 1));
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
        p->builder->tree->losses.definitions++;
    } else if (line->kind == LINE_SETTING) {
        diagnose(c, DIAG_MISPLACED, span, "'%s' belongs after 'window', before the root's name",
                 QUOTE(line_word(line, 0)));
        p->builder->tree->losses.root = true;
    } else {
        diagnose(c, DIAG_SYNTAX, span, "expected an element, found '%s'", QUOTE(span));
        p->builder->tree->losses.definitions++;
    }
}
