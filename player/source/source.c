#include "player/source/source.h"

#include "player/complain.h"
#include "player/export/write/destination.h"
#include "player/source/scenec.h"

#include <fcntl.h>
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

/* What an export would replace. */
struct victim {
    struct stat status;
    bool is_input;
};

static bool compare_input(const char *path, const struct stat *seen, void *context) {
    (void)path;
    struct victim *victim = context;
    victim->is_input |= S_ISREG(victim->status.st_mode) && seen->st_dev == victim->status.st_dev &&
                        seen->st_ino == victim->status.st_ino;
    return true;
}

enum exit_status source_open(struct document *document, const struct options *options) {
    struct victim victim = {0};
    if (options->output != NULL && strcmp(options->output, "-") != 0) {
        stat(options->output, &victim.status);
    }
    struct scenec scenec;
    scenec_start(&scenec, options, false);
    while (scenec_visit_inputs(&scenec, compare_input, &victim)) {
    }
    struct build build = scenec_finish(&scenec);
    if (build.trouble[0] != '\0') {
        COMPLAIN("%s: %s", options->input, build.trouble);
    }
    if (build.status == STATUS_DONE && victim.is_input) {
        COMPLAIN("the scene is made from %s; choose another name for the output", options->output);
        build_free(&build);
        return STATUS_TROUBLE;
    }
    return build.status == STATUS_DONE ? document_adopt(document, options, build.file)
                                       : build.status;
}
