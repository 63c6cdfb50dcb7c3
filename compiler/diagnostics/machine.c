/* A diagnostic for programs: a line of JSON, or a GitHub annotation. */
#include "common/text.h"
#include "compiler/diagnostics/formats.h"

#include <string.h>

static void print_json_place(FILE *stream, const struct remark *remark) {
    fputs("{\"file\":", stream);
    text_write_json(stream, remark->file);
    fprintf(stream, ",\"line\":%u,\"column\":%u,\"end_column\":%u,", remark->position.line,
            remark->position.column, remark->end_column);
}

void print_json(FILE *stream, const struct diagnostic *diagnostic) {
    print_json_place(stream, &diagnostic->remark);
    fprintf(stream,
            "\"severity\":\"%s\",\"code\":\"%s\",\"message\":", severity_name(diagnostic->severity),
            diagnostic_table[diagnostic->code].code);
    text_write_json(stream, diagnostic->remark.message);
    fputs(",\"notes\":[", stream);
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        fputs(i == 0 ? "" : ",", stream);
        print_json_place(stream, &diagnostic->notes.items[i]);
        fputs("\"message\":", stream);
        text_write_json(stream, diagnostic->notes.items[i].message);
        putc('}', stream);
    }
    fputs("]}\n", stream);
}

/* ---- GitHub ---- */

#define MESSAGE_SPECIALS "%\r\n"
#define PROPERTY_SPECIALS "%\r\n:,"

/* GitHub decodes only the specials, so other control characters are made plain. */
static void print_escaped(FILE *stream, const char *text, const char *specials) {
    while (*text != '\0') {
        size_t ordinary = strcspn(text, specials);
        text_write_plain(stream, text, ordinary);
        text += ordinary;
        if (*text != '\0') {
            fprintf(stream, "%%%02X", (unsigned)*text++);
        }
    }
}

void print_github(FILE *stream, const struct diagnostic *diagnostic) {
    const struct remark *remark = &diagnostic->remark;
    fprintf(stream, "::%s file=", severity_name(diagnostic->severity));
    print_escaped(stream, remark->file, PROPERTY_SPECIALS);
    fprintf(stream, ",line=%u,col=%u,endColumn=%u,title=%s::", remark->position.line,
            remark->position.column, remark->end_column, diagnostic_table[diagnostic->code].code);
    print_escaped(stream, remark->message, MESSAGE_SPECIALS);
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const struct remark *note = &diagnostic->notes.items[i];
        fputs("%0A", stream);
        print_escaped(stream, note->file, MESSAGE_SPECIALS);
        fprintf(stream, ":%u:%u: note: ", note->position.line, note->position.column);
        print_escaped(stream, note->message, MESSAGE_SPECIALS);
    }
    putc('\n', stream);
    fflush(stream); /* in a log that the text shares, half an annotation must not start a line */
}
