/* Diagnostics as one SARIF 2.1.0 document. Section numbers are that standard's. */
#include "common/text.h"
#include "compiler/diagnostics/formats.h"
#include "runtime/scene.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- URIs ---- */

/* Whether the segment that starts a path is `name`. */
static bool is_segment(const char *path, const char *name) {
    return strcspn(path, "/") == strlen(name) && strncmp(path, name, strlen(name)) == 0;
}

static const char *next_segment(const char *path) {
    path += strcspn(path, "/");
    return path + strspn(path, "/");
}

/* Prints a relative path, percent-encoded and without its "." segments. */
static void print_segments(FILE *stream, const char *path) {
    for (; *path != '\0'; path = next_segment(path)) {
        size_t size = is_segment(path, ".") ? 0 : strcspn(path, "/") + 1;
        for (size_t i = 0; i < size && path[i] != '\0'; i++) {
            unsigned char byte = (unsigned char)path[i];
            if ((byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte) != NULL) {
                putc(byte, stream);
            } else {
                fprintf(stream, "%%%02X", byte);
            }
        }
    }
}

static void print_path(FILE *stream, const char *path) {
    fputs(*path == '/' ? "file:///" : "", stream);
    print_segments(stream, path + strspn(path, "/"));
}

/* Prints where the first `size` bytes of a path lead, with a closing slash. A relative path stays
 * relative if that is within the working directory. */
static void print_resolved_folder(FILE *stream, const char *path, size_t size) {
    char written[PATH_MAX];
    char folder[PATH_MAX + 1];
    char here[PATH_MAX + 1];
    snprintf(written, sizeof written, "%.*s", (int)size, path);
    if (realpath(written, folder) == NULL) {
        return;
    }
    memcpy(strchr(folder, '\0'), "/", sizeof "/");
    size_t shared = 0;
    if (*path != '/' && getcwd(here, PATH_MAX) != NULL) {
        memcpy(strchr(here, '\0'), "/", sizeof "/");
        shared = strncmp(folder, here, strlen(here)) == 0 ? strlen(here) : 0;
    }
    print_path(stream, folder + shared);
}

/* A URI may have no ".." (3.10.2). Only the file system knows where one leads after a link. */
static void print_uri(FILE *stream, const char *path) {
    bool climbs = false;
    for (const char *at = path; *at != '\0'; at = next_segment(at)) {
        climbs |= is_segment(at, "..");
    }
    const char *rest = climbs ? basename(path) : path;
    if (climbs) {
        print_resolved_folder(stream, path, (size_t)(rest - path));
    }
    print_path(stream, rest);
}

/* ---- The document ---- */

/* A single brace would be part of a placeholder, so each is doubled (3.11.5). */
static void print_message_string(FILE *stream, const char *text) {
    fputs("{\"text\":\"", stream);
    while (*text != '\0') {
        size_t ordinary = strcspn(text, "{}");
        text_write_json_part(stream, text, ordinary);
        text += ordinary;
        if (*text != '\0') {
            fputs(*text++ == '{' ? "{{" : "}}", stream);
        }
    }
    fputs("\"}", stream);
}

static void print_sarif_place(FILE *stream, const struct remark *remark) {
    fputs("\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"", stream);
    print_uri(stream, remark->file);
    fprintf(stream, "\"},\"region\":{\"startLine\":%u,\"startColumn\":%u,\"endColumn\":%u}}",
            remark->position.line, remark->position.column, remark->end_column);
}

static void print_sarif_message(FILE *stream, const struct remark *remark) {
    fputs("\"message\":", stream);
    print_message_string(stream, remark->message);
    putc(',', stream);
}

void print_sarif_opening(FILE *stream) {
    fputs("{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\","
          "\"runs\":[{\"columnKind\":\"unicodeCodePoints\","
          "\"newlineSequences\":[\"\\r\\n\",\"\\n\",\"\\r\"],\"tool\":{\"driver\":{"
          "\"name\":\"scenec\",\"version\":\"" SCENE_VERSION "\",\"rules\":[",
          stream);
    for (size_t i = 0; i < DIAG_CODE_COUNT; i++) {
        const struct diagnostic_info *info = &diagnostic_table[i];
        fprintf(stream, "%s\n{\"id\":\"%s\",\"shortDescription\":", i == 0 ? "" : ",", info->code);
        print_message_string(stream, info->summary);
        fprintf(stream, ",\"defaultConfiguration\":{\"level\":\"%s\"}}",
                severity_name(info->severity));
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
