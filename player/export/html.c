#include "player/export/html.h"

#include "common/base64.h"
#include "format/limits.h"
#include "player/complain.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

/* What player/web/page/page.html leaves to be filled in, in this order. */
static const char TITLE_MARK[] = "{{title}}";
static const char SCENE_MARK[] = "{{scene}}";

/* ---- The web player ---- */

/* It is beside sceneplay in a build, and under share/ when installed. NULL if it is in neither. */
static FILE *open_player(void) {
    static const char *const places[] = {"web", "../share/scenec/web"};
    char program[PATH_MAX] = "";
    const char *folder =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? dirname(program) : NULL;
    FILE *file = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && folder != NULL && file == NULL; i++) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s/%s/player.html", folder, places[i]);
        file = fopen(path, "re");
    }
    return file;
}

static bool has_marks(const char *page) {
    const char *title = strstr(page, TITLE_MARK);
    return title != NULL && strstr(title, SCENE_MARK) != NULL && strstr(title, "</html>") != NULL;
}

/* The caller frees it. NULL, after a message, on failure. */
static char *read_player(void) {
    static const char ADVICE[] = "in scenec's source, run 'make deps-web web', and then 'make "
                                 "install' if sceneplay is installed";
    FILE *file = open_player();
    if (file == NULL) {
        COMPLAIN("a page needs the web player, which was not found; %s", ADVICE);
        return NULL;
    }
    char *page = NULL;
    size_t room = 0;
    if (getdelim(&page, &room, '\0', file) < 0 && !feof(file)) {
        COMPLAIN("cannot read the web player: %s", strerror(errno));
    } else if (ftell(file) == 0 || !has_marks(page)) {
        COMPLAIN("the web player's player.html is damaged; delete it and, %s", ADVICE);
    } else {
        fclose(file);
        return page;
    }
    fclose(file);
    free(page);
    return NULL;
}

/* ---- What the page's script reads ---- */

/* A page opens at -t, as the window does. Only if the scene's frames leave that out do they move.
 */
static struct timeline frames_to_play(const struct document *document,
                                      const struct timeline *planned) {
    const struct options *options = document->options;
    struct frame_range own = document->settings.frames;
    if (!options->has_t || options->t < (double)own.first || options->t >= (double)own.last + 1) {
        return *planned;
    }
    struct timeline timeline =
        options->rate == 0 ? timeline_of_frames(own, 0) : timeline_at_rate(own, 0, options->rate);
    return timeline.count > 0 ? timeline : *planned;
}

static void write_settings(const struct document *document, const struct timeline *planned,
                           FILE *stream) {
    const double *background = document->settings.background;
    struct timeline timeline = frames_to_play(document, planned);
    double first = timeline_t(&timeline, 0);
    double step = 1000.0 * FRAMES_PER_SECOND * (double)timeline.step / (double)timeline.rate;
    fprintf(stream, "{\"width\":%d,\"height\":%d,\"background\":\"#%02lx%02lx%02lx\",",
            document->view->width, document->view->height, lround(UINT8_MAX * background[0]),
            lround(UINT8_MAX * background[1]), lround(UINT8_MAX * background[2]));
    fprintf(stream,
            "\"timeline\":{\"first\":%.17g,\"step\":%.17g,\"count\":%" PRId64 ",\"start\":%.17g}}",
            first, step, timeline.count, document->options->has_t ? document->options->t : first);
}

/* ---- What the WebAssembly reads: see viewer_open ---- */

#define WRITE_OPTION(stream, ...) (fprintf(stream, __VA_ARGS__), putc('\0', stream))

static void write_edit(const struct edit_option *edit, FILE *stream) {
    if (edit->kind == EDIT_HIDE) {
        WRITE_OPTION(stream, "--hide=%s", edit->name);
    } else if (edit->kind == EDIT_JIGGLE) {
        WRITE_OPTION(stream, "--jiggle=%s@%a", edit->name, edit->start);
    } else {
        const struct fmt_transformation_info *kind =
            &fmt_transformations[edit->transformation.kind];
        fprintf(stream, "--set=%s=%s", edit->name, kind->name);
        for (size_t i = 0; i < kind->argument_count; i++) {
            fprintf(stream, " %a", edit->transformation.arguments[i]);
        }
        putc('\0', stream);
    }
}

static void write_options(const struct document *document, FILE *stream) {
    const struct options *options = document->options;
    const double *background = document->settings.background;
    WRITE_OPTION(stream, "--size=%dx%d", document->view->width, document->view->height);
    WRITE_OPTION(stream, "--background=%a,%a,%a", background[0], background[1], background[2]);
    WRITE_OPTION(stream, "--samples=%d", document->settings.samples);
    WRITE_OPTION(stream, "--max-nodes=%" PRIu64, document->view->max_nodes);
    WRITE_OPTION(stream, "--%sboxes", document->boxes ? "" : "no-");
    if (options->exact) {
        WRITE_OPTION(stream, "--exact");
    }
    if (options->has_orbit) {
        WRITE_OPTION(stream, "--orbit=%a,%a", options->yaw, options->pitch);
    }
    if (options->has_fit) {
        struct frame_range fit = options->has_fit_frames ? options->fit : document->settings.frames;
        WRITE_OPTION(stream, "--fit=%" PRId64 ":%" PRId64, fit.first, fit.last);
    }
    for (size_t i = 0; i < options->edits.count; i++) {
        write_edit(&options->edits.items[i], stream);
    }
    putc('\0', stream);
}

/* Deflates the two as one, in base 64. False when memory runs out. */
static bool write_packed(const struct fmt_bytes parts[2], FILE *stream) {
    unsigned char packed[3 * 4096]; /* whole groups of three need no padding */
    z_stream zlib = {.next_out = packed, .avail_out = sizeof packed};
    if (deflateInit(&zlib, Z_DEFAULT_COMPRESSION) != Z_OK) {
        return false;
    }
    for (size_t i = 0; i < 2; i++) {
        zlib.next_in = parts[i].start;
        zlib.avail_in = (uInt)parts[i].size;
        while (deflate(&zlib, i == 0 ? Z_NO_FLUSH : Z_FINISH) == Z_OK && zlib.avail_out == 0) {
            base64_write(stream, packed, sizeof packed);
            zlib.next_out = packed;
            zlib.avail_out = sizeof packed;
        }
    }
    base64_write(stream, packed, sizeof packed - zlib.avail_out);
    deflateEnd(&zlib);
    return true;
}

/* False when memory runs out. */
static bool write_contents(const struct document *document, FILE *stream) {
    char *options = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&options, &size);
    if (memory == NULL) {
        return false;
    }
    write_options(document, memory);
    bool written = ferror(memory) == 0;
    written = fclose(memory) == 0 && written && options != NULL &&
              write_packed((struct fmt_bytes[]){{options, size},
                                                {document->file->bytes, document->file->size}},
                           stream);
    free(options);
    return written;
}

/* ---- The page ---- */

static void write_text(const char *text, FILE *stream) {
    for (size_t size = strlen(text), length = 0; size > 0; text += length, size -= length) {
        uint32_t character = 0;
        length = text_decode(text, size, &character);
        if (character < ' ' || character > '~' || strchr("<>&", (int)character) != NULL) {
            fprintf(stream, "&#%" PRIu32 ";", character);
        } else {
            putc((int)character, stream);
        }
    }
}

/* Gives what follows the mark. */
static const char *write_until(const char *page, const char *mark, FILE *stream) {
    const char *end = strstr(page, mark);
    fwrite(page, 1, (size_t)(end - page), stream);
    return end + strlen(mark);
}

enum exit_status html_write(struct document *document, const struct timeline *timeline,
                            FILE *stream) {
    if (document->file->size > LIMIT_PAGE_SCENE_BYTES) {
        COMPLAIN("%s: a page holds a scene of at most %d bytes, and this has %zu; export a video",
                 document->options->input, LIMIT_PAGE_SCENE_BYTES, document->file->size);
        return STATUS_BAD_INPUT;
    }
    char *page = read_player();
    if (page == NULL) {
        return STATUS_TROUBLE;
    }
    const char *rest = write_until(page, TITLE_MARK, stream);
    write_text(scene_title(document->file), stream);
    rest = write_until(rest, SCENE_MARK, stream);
    fputs("<script id=\"settings\" type=\"application/json\">", stream);
    write_settings(document, timeline, stream);
    fputs("</script>\n<script id=\"scene\" type=\"text/plain\">", stream);
    bool written = write_contents(document, stream);
    fputs("</script>", stream);
    fputs(rest, stream);
    free(page);
    return document_check(document, written ? SCENE_OK : SCENE_ERROR_MEMORY);
}
