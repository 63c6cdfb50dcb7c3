/* A diagnostic for programs: a line of JSON, a GitHub annotation or a SARIF 2.1.0 result. */
#include "common/text.h"
#include "compiler/diagnostics/formats.h"
#include "runtime/scene.h"

#include <ctype.h>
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
}

/* ---- SARIF ---- */

static void print_uri(FILE *stream, const char *path) {
    fputs(*path == '/' ? "file://" : "", stream);
    for (; *path != '\0'; path++) {
        unsigned char byte = (unsigned char)*path;
        if ((byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte) != NULL) {
            putc(byte, stream);
        } else {
            fprintf(stream, "%%%02X", byte);
        }
    }
}

static void print_sarif_place(FILE *stream, const struct remark *remark) {
    fputs("\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"", stream);
    print_uri(stream, remark->file);
    fprintf(stream, "\"},\"region\":{\"startLine\":%u,\"startColumn\":%u,\"endColumn\":%u}}",
            remark->position.line, remark->position.column, remark->end_column);
}

static void print_sarif_message(FILE *stream, const struct remark *remark) {
    fputs("\"message\":{\"text\":", stream);
    text_write_json(stream, remark->message);
    fputs("},", stream);
}

void print_sarif_opening(FILE *stream) {
    fputs("{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\","
          "\"runs\":[{\"columnKind\":\"unicodeCodePoints\",\"tool\":{\"driver\":{"
          "\"name\":\"scenec\",\"version\":\"" SCENE_VERSION "\",\"rules\":[",
          stream);
    for (size_t i = 0; i < DIAG_CODE_COUNT; i++) {
        const struct diagnostic_info *info = &diagnostic_table[i];
        fprintf(stream,
                "%s\n{\"id\":\"%s\",\"shortDescription\":{\"text\":\"%s\"},"
                "\"defaultConfiguration\":{\"level\":\"%s\"}}",
                i == 0 ? "" : ",", info->code, info->summary, severity_name(info->severity));
    }
    fputs("]}},\"results\":[", stream);
}

void print_sarif_result(FILE *stream, const struct diagnostic *diagnostic, bool first) {
    fprintf(stream, "%s\n{\"ruleId\":\"%s\",\"ruleIndex\":%d,\"level\":\"%s\",", first ? "" : ",",
            diagnostic_table[diagnostic->code].code, (int)diagnostic->code,
            severity_name(diagnostic->severity));
    print_sarif_message(stream, &diagnostic->remark);
    fputs("\"locations\":[{", stream);
    print_sarif_place(stream, &diagnostic->remark);
    fputs("}],\"relatedLocations\":[", stream);
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        fprintf(stream, "%s{\"id\":%zu,", i == 0 ? "" : ",", i);
        print_sarif_message(stream, &diagnostic->notes.items[i]);
        print_sarif_place(stream, &diagnostic->notes.items[i]);
        putc('}', stream);
    }
    fputs("]}", stream);
}

void print_sarif_closing(FILE *stream, bool successful) {
    fprintf(stream, "],\n\"invocations\":[{\"executionSuccessful\":%s}]}]}\n",
            successful ? "true" : "false");
}
