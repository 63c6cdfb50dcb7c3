#include "compiler/formatter/printer.h"

#include "format/limits.h"

#include <string.h>

/* ---- Writing ---- */

static void write_bytes(struct printer *p, const char *bytes, size_t size) {
    if (size > LIMIT_SOURCE_BYTES - p->text.count) {
        p->is_too_long = true;
    } else {
        memcpy(HEAP_EXTEND(p->heap, &p->text, size), bytes, size);
    }
}

static void write_text(struct printer *p, const char *text, size_t size) {
    for (uint32_t i = 0; p->at.line_is_empty && i < p->at.column; i++) {
        write_bytes(p, " ", 1);
    }
    p->at.line_is_empty = false;
    size_t count = 0;
    for (; count < size && !p->has_failed; count++) {
        p->at.column += (text[count] & 0xC0) != 0x80;
        p->has_failed = p->is_trying && p->at.column > PRINTER_WIDTH;
    }
    write_bytes(p, text, count);
}

static void indent_to(struct printer *p, uint32_t indent) {
    p->at.column = indent < PRINTER_DEEPEST_INDENT ? indent : PRINTER_DEEPEST_INDENT;
}

static void end_line(struct printer *p) {
    write_bytes(p, p->line_end, strlen(p->line_end));
    p->has_failed = p->is_trying;
    p->at.line++;
    p->at.line_is_empty = true;
    p->at.must_break = false;
}

/* The file's first line has nothing before it. */
static void start_line(struct printer *p, uint32_t indent, bool after_blank_line) {
    if (!p->at.line_is_empty) {
        end_line(p);
    }
    if (after_blank_line && p->at.line > 0) {
        end_line(p);
    }
    indent_to(p, indent);
}

/* ---- Reading ---- */

static const char *unread(const struct printer *p) {
    return p->source->text + p->at.read;
}

/* Stops at a comment, a token or the end, and gives the number of lines that it ended. */
static size_t skip_blanks(struct printer *p) {
    size_t lines = 0;
    for (size_t size = 0; (size = source_blank_size(unread(p))) > 0; p->at.read += (uint32_t)size) {
        lines += *unread(p) == '\n';
    }
    return lines;
}

/* Copies what is left of the source's line, without the blanks at its end. */
static void copy_rest_of_line(struct printer *p) {
    const char *text = unread(p);
    const char *feed = memchr(text, '\n', p->source->size - p->at.read);
    size_t size = feed == NULL ? p->source->size - p->at.read : (size_t)(feed - text);
    p->at.read += (uint32_t)size;
    while (size > 0 &&
           (text[size - 1] == ' ' || text[size - 1] == '\t' || text[size - 1] == '\r')) {
        size--;
    }
    write_text(p, text, size);
}

bool printer_is_at_line_end(const struct printer *p) {
    return memchr(unread(p), '\n', source_skip_blanks(p->source, p->at.read) - p->at.read) != NULL;
}

/* ---- Gaps and tokens ---- */

/* Prints the comments before the next token, and gives the number of line ends after them. */
static size_t print_comments(struct printer *p, uint32_t indent) {
    size_t lines = skip_blanks(p);
    for (; *unread(p) == '#'; lines = skip_blanks(p)) {
        if (p->is_trying) {
            p->has_failed = true;
            break;
        }
        if (lines > 0 || p->at.line_is_empty) {
            start_line(p, indent, lines > 1);
        } else {
            write_text(p, " ", 1);
        }
        copy_rest_of_line(p);
        p->at.must_break = true;
    }
    return lines;
}

void printer_gap(struct printer *p, enum gap gap, uint32_t indent) {
    if (p->has_failed) {
        return;
    }
    bool has_blank_line = print_comments(p, indent) > 1 && gap != GAP_NONE;
    if (gap == GAP_LINE || has_blank_line || p->at.must_break) {
        start_line(p, indent, has_blank_line);
    } else if (gap != GAP_NONE) {
        write_text(p, "  ", gap == GAP_WIDE ? 2 : 1);
    }
}

void printer_token(struct printer *p, uint32_t end) {
    if (!p->has_failed) {
        write_text(p, unread(p), end - p->at.read);
        p->at.read = end;
    }
}

/* "folder\" is a whole string only while no other quote follows it on its line. */
static bool leaves_quote_open(const char *text, const char *end) {
    bool is_open = false;
    for (; text < end; text++) {
        is_open ^= *text == '"';
        text += is_open && *text == '\\';
    }
    return is_open;
}

void printer_verbatim(struct printer *p, uint32_t end) {
    while (!p->has_failed && memchr(unread(p), '\n', end - p->at.read) != NULL) {
        copy_rest_of_line(p);
        p->at.read++;
        end_line(p);
        p->at.column = 0;
    }
    const char *last_line = unread(p);
    printer_token(p, end);
    p->at.must_break = leaves_quote_open(last_line, unread(p));
}

void printer_close(struct printer *p, uint32_t inner, uint32_t outer) {
    printer_gap(p, GAP_NONE, inner);
    if (p->at.line_is_empty) {
        indent_to(p, outer);
    }
    printer_character(p);
}

/* ---- Trials ---- */

struct place printer_try(struct printer *p) {
    p->is_trying = true;
    p->at.written = p->text.count;
    return p->at;
}

bool printer_keep(struct printer *p, struct place start, uint32_t tail) {
    bool fits = !p->has_failed && p->at.column + tail <= PRINTER_WIDTH;
    p->is_trying = p->has_failed = false;
    if (!fits) {
        p->at = start;
        p->text.count = start.written;
    }
    return fits;
}

/* ---- The whole file ---- */

void printer_begin(struct printer *p, struct heap *heap, const struct source *source,
                   const char *line_end, bool has_byte_order_mark) {
    *p = (struct printer){
        .heap = heap, .source = source, .line_end = line_end, .at.line_is_empty = true};
    if (has_byte_order_mark) {
        write_bytes(p, "\xEF\xBB\xBF", 3);
    }
}

void printer_finish(struct printer *p) {
    print_comments(p, 0);
    end_line(p);
}
