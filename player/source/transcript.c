#include "player/source/transcript.h"

#include "common/text.h"

#include <stdlib.h>
#include <wchar.h>

#define ESCAPE '\33'
#define GUTTER " | "

static size_t size_of_styles(const char *text) {
    const char *end = text;
    while (*end == ESCAPE) {
        end = strchrnul(end, 'm');
        end += *end == 'm';
    }
    return (size_t)(end - text);
}

void transcript_print(FILE *stream, const char *diagnostics, bool color) {
    while (*diagnostics != '\0') {
        size_t size = (size_t)(strchrnul(diagnostics, color ? '\0' : ESCAPE) - diagnostics);
        fwrite(diagnostics, 1, size, stream);
        diagnostics += size + size_of_styles(diagnostics + size);
    }
}

/* Cuts off the next run of one style, without the colon and blank that end it, if they do. */
static char *take_run(char **line, bool ends_in_colon) {
    char *run = *line + size_of_styles(*line);
    char *end = strchrnul(run, ESCAPE);
    *line = end + size_of_styles(end);
    *(ends_in_colon && end - run >= 2 ? end - 2 : end) = '\0';
    return run;
}

static struct entry read_heading(char *line) {
    struct entry entry = {.place = take_run(&line, true), .code = ""};
    const char *severity = take_run(&line, true);
    entry.kind = strcmp(severity, "note") == 0      ? ENTRY_NOTE
                 : strcmp(severity, "warning") == 0 ? ENTRY_WARNING
                                                    : ENTRY_ERROR;
    char *message = take_run(&line, false);
    char *bracket = strrchr(message, '[');
    if (entry.kind != ENTRY_NOTE && bracket != NULL && bracket > message) {
        bracket[-1] = *strchrnul(bracket, ']') = '\0';
        entry.code = bracket + 1;
    }
    entry.message = message;
    return entry;
}

/* What a program says for itself, such as that it cannot read the scene. */
static struct entry read_complaint(const char *line) {
    static const char ERROR[] = ": error: ";
    const char *name_end = strchrnul(line, ':');
    bool is_error = strncmp(name_end, ERROR, strlen(ERROR)) == 0;
    return (struct entry){.kind = is_error ? ENTRY_ERROR : ENTRY_NOTE,
                          .place = "",
                          .message = is_error ? name_end + strlen(ERROR) : line,
                          .code = ""};
}

/* How many bytes fill so many of a terminal's cells. */
static size_t size_of_cells(const char *text, size_t cells) {
    size_t size = strlen(text);
    size_t at = 0;
    for (size_t filled = 0; at < size;) {
        uint32_t character = 0;
        size_t length = text_decode(text + at, size - at, &character);
        int width = wcwidth((wchar_t)character);
        filled += width < 0 ? 1 : (size_t)width;
        if (filled > cells) {
            break;
        }
        at += length;
    }
    return at;
}

/* An excerpt is two lines, of which the second has no number, and holds the caret. */
static void read_excerpt(struct entry *entry, char *line, char *gutter) {
    const char *text = gutter + strlen(GUTTER);
    const char *number = line + strspn(line, " ");
    if (number < gutter) {
        *gutter = '\0';
        entry->line_number = number;
        entry->excerpt = text;
        return;
    }
    size_t start = strspn(text, " ");
    size_t length = strspn(text + start + size_of_styles(text + start), "^~");
    entry->mark_start = size_of_cells(entry->excerpt, start);
    entry->mark_end = size_of_cells(entry->excerpt, start + length);
}

static bool read_line(struct transcript *transcript, char *line) {
    char *gutter = strstr(line, GUTTER);
    if (gutter != NULL && line + strspn(line, " 0123456789") == gutter + 1 &&
        transcript->entries.count > 0) {
        read_excerpt(&transcript->entries.items[transcript->entries.count - 1], line, gutter);
        return true;
    }
    struct entry entry = *line == ESCAPE ? read_heading(line) : read_complaint(line);
    entry.line_number = entry.excerpt = "";
    transcript->errors += entry.kind == ENTRY_ERROR;
    transcript->warnings += entry.kind == ENTRY_WARNING;
    return ARRAY_PUSH(&transcript->entries, entry);
}

bool transcript_read(struct transcript *transcript, const char *diagnostics) {
    *transcript = (struct transcript){.text = strdup(diagnostics)};
    bool done = transcript->text != NULL;
    for (char *rest = transcript->text; done && rest != NULL && *rest != '\0';) {
        done = read_line(transcript, strsep(&rest, "\n"));
    }
    return done;
}

void transcript_free(struct transcript *transcript) {
    free(transcript->text);
    free(transcript->entries.items);
    *transcript = (struct transcript){0};
}
