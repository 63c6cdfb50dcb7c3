/* A diagnostic for people: a heading, the source line, and a caret that stays under its text. */
#include "common/text.h"
#include "compiler/diagnostics/formats.h"

#include <string.h>

enum {
    TAB_WIDTH = 8
};

#define ELLIPSIS "..."
#define RESET "\33[0m"
#define BOLD "\33[1m"
#define RED "\33[1;31m"
#define GREEN "\33[1;32m"
#define MAGENTA "\33[1;35m"
#define CYAN "\33[1;36m"

struct terminal {
    FILE *stream;
    bool color;
};

static void set_style(const struct terminal *terminal, const char *style) {
    if (terminal->color) {
        fputs(style, terminal->stream);
    }
}

/* Prints part of an excerpt, starting at `cell`, and gives the cell that follows it. */
static int print_part(FILE *stream, const struct excerpt *excerpt, size_t start, size_t end,
                      int cell) {
    for (size_t at = start; at < end;) {
        if (excerpt->text[at] == '\t') {
            cell += fprintf(stream, "%*s", TAB_WIDTH - cell % TAB_WIDTH, "");
            at++;
        } else {
            cell += text_write_character(stream, excerpt->text, end, &at);
        }
    }
    return cell;
}

static void print_excerpt(const struct terminal *terminal, const struct remark *remark) {
    FILE *stream = terminal->stream;
    const struct excerpt *excerpt = &remark->excerpt;
    int margin = fprintf(stream, "%5u", remark->position.line);
    fputs(" | ", stream);
    int start = excerpt->clipped_before ? fprintf(stream, ELLIPSIS) : 0;
    start = print_part(stream, excerpt, 0, excerpt->mark.start, start);
    int end = print_part(stream, excerpt, excerpt->mark.start, excerpt->mark.end, start);
    print_part(stream, excerpt, excerpt->mark.end, excerpt->size, end);
    fprintf(stream, "%s\n%*s | %*s", excerpt->clipped_after ? ELLIPSIS : "", margin, "", start, "");
    set_style(terminal, GREEN);
    putc('^', stream);
    for (int cell = start + 1; cell < end; cell++) {
        putc('~', stream);
    }
    set_style(terminal, RESET);
    putc('\n', stream);
}

static void print_remark(const struct terminal *terminal, const struct remark *remark,
                         const char *style, const char *severity, const char *code) {
    FILE *stream = terminal->stream;
    set_style(terminal, BOLD);
    text_write_line_start(stream, remark->file);
    fprintf(stream, ":%u:%u: ", remark->position.line, remark->position.column);
    set_style(terminal, style);
    fprintf(stream, "%s: ", severity);
    set_style(terminal, code == NULL ? RESET : RESET BOLD);
    text_write_plain(stream, remark->message, strlen(remark->message));
    if (code != NULL) {
        fprintf(stream, " [%s]", code);
        set_style(terminal, RESET);
    }
    putc('\n', stream);
    if (remark->has_excerpt) {
        print_excerpt(terminal, remark);
    }
}

void print_for_people(FILE *stream, const struct diagnostic *diagnostic, bool color) {
    struct terminal terminal = {stream, color};
    print_remark(&terminal, &diagnostic->remark,
                 diagnostic->severity == SEVERITY_ERROR ? RED : MAGENTA,
                 severity_name(diagnostic->severity), diagnostic_table[diagnostic->code].code);
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        print_remark(&terminal, &diagnostic->notes.items[i], CYAN, "note", NULL);
    }
}
