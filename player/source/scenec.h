/* One run of the scenec that lies beside this program. All that it writes goes to memory, and it
 * ends when the thread that started it does, so nothing is ever left behind. */
#ifndef PLAYER_SOURCE_SCENEC_H
#define PLAYER_SOURCE_SCENEC_H

#include "common/status.h"
#include "player/options.h"
#include "runtime/file.h"

#include <sys/stat.h>
#include <sys/types.h>

/* What came of loading a scene. A zeroed one holds nothing. */
struct build {
    enum exit_status status;
    scene_file *file;  /* if that is STATUS_DONE */
    char *diagnostics; /* as scenec colours them for a terminal, if they were kept; or NULL */
    char trouble[512]; /* a failure that scenec has not told of, or empty */
};

void build_free(struct build *build);

struct scenec {
    pid_t process;          /* 0 unless it runs */
    int scene, diagnostics; /* files in memory, or -1 */
    int inputs;             /* readable when it has tried more paths, or has ended; or -1 */
    ARRAY(char) records;    /* read from there, and not yet visited */
    int error;              /* an errno, once something has failed */
};

/* It takes a path that the scene depends on, and its status from just before scenec tried it. False
 * when memory runs out. */
typedef bool input_visitor(const char *path, const struct stat *seen, void *context);

/* Unless it keeps the diagnostics, they go to stderr. scenec_finish tells of any failure. */
void scenec_start(struct scenec *scenec, const struct options *options, bool keeps_diagnostics);

/* Waits for more of the paths, and visits them. False when there will be no more. */
bool scenec_visit_inputs(struct scenec *scenec, input_visitor *visit, void *context);

/* End each run with one of these: the first once all the paths are visited, or the second at any
 * time. */
struct build scenec_finish(struct scenec *scenec);
void scenec_kill(struct scenec *scenec);

#endif
