#include "player/source/source.h"

#include "player/complain.h"
#include "player/export/write/destination.h"
#include "player/source/scenec.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Every header has NULs. So has UTF-16, of which scenec has more to say. */
static bool looks_like_text(const char *start, size_t size) {
    bool is_wide =
        size >= 2 && (memcmp(start, "\xFF\xFE", 2) == 0 || memcmp(start, "\xFE\xFF", 2) == 0);
    return is_wide || memchr(start, '\0', size) == NULL;
}

bool source_is_at(const char *path) {
    struct stat status;
    if (destination_has_extension(path, ".bin") || stat(path, &status) != 0 ||
        !S_ISREG(status.st_mode)) {
        return false;
    }
    char start[sizeof(struct fmt_header)];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t size = read(descriptor, start, sizeof start);
    close(descriptor);
    if (size < 0 || (size > 0 && start[0] == FMT_MAGIC[0])) { /* which starts no UTF-8 */
        return false;
    }
    return destination_has_extension(path, ".scd") || looks_like_text(start, (size_t)size);
}

static bool note_source(const char *path, const struct stat *seen, void *context) {
    (void)seen;
    struct sources *sources = context;
    char real[PATH_MAX];
    struct stat status;
    if (realpath(path, real) == NULL || stat(real, &status) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    size_t size = strlen(real) + 1;
    if (!ARRAY_RESERVE(&sources->paths, size)) {
        return false;
    }
    memcpy(sources->paths.items + sources->paths.count, real, size);
    sources->paths.count += size;
    return true;
}

enum exit_status source_open(struct document *document, const struct options *options) {
    struct sources sources = {0};
    struct scenec scenec;
    scenec_start(&scenec, options, false);
    while (scenec_visit_inputs(&scenec, note_source, &sources)) {
    }
    struct build build = scenec_finish(&scenec);
    if (build.trouble[0] != '\0') {
        COMPLAIN("%s: %s", options->input, build.trouble);
    }
    enum exit_status status =
        build.status == STATUS_DONE ? document_adopt(document, options, build.file) : build.status;
    if (status == STATUS_DONE) {
        document->sources = sources;
    } else {
        free(sources.paths.items);
    }
    return status;
}
