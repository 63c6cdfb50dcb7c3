/* Tells how a compile is going and how it went, in the window and in the terminal. */
#include "player/window/player.h"

#include "player/complain.h"

#include <stdlib.h>

/* In seconds. A compile that is shorter than this goes unmentioned. */
static const double NOTICEABLE = 0.3;

double outcome_follow_compile(struct player *player) {
    double due = watcher_compile_start(&player->watcher) + NOTICEABLE;
    bool is_compiling = player->now >= due;
    player->window.stale |= is_compiling != player->overlay.is_compiling;
    player->overlay.is_compiling = is_compiling;
    return is_compiling ? INFINITY : due;
}

/* The player's own trouble follows, in the form that scenec gives its own. NULL when memory runs
 * out. */
static char *all_that_was_said(const struct player *player, const struct build *build) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream == NULL) {
        return NULL;
    }
    fputs(build->diagnostics == NULL ? "" : build->diagnostics, stream);
    if (build->trouble[0] != '\0') {
        fputs("sceneplay: error: ", stream);
        text_write_plain(stream, player->options->input, strlen(player->options->input));
        fprintf(stream, ": %s\n", build->trouble);
    }
    fclose(stream);
    return text;
}

bool outcome_tell(struct player *player, const struct build *build) {
    char *said = all_that_was_said(player, build);
    if (said == NULL) {
        return player_require_memory(player, false);
    }
    bool is_news = player->last_said == NULL || strcmp(said, player->last_said) != 0;
    if (is_news) {
        transcript_print(stderr, said, text_wants_color());
    }
    if (player->build_status != STATUS_DONE && build->status == STATUS_DONE) {
        NOTE("%s has no errors now", player->options->input);
    }
    free(player->last_said);
    player->last_said = said;
    player->build_status = build->status;

    struct transcript transcript;
    player_require_memory(player, transcript_read(&transcript, said));
    error_card_set(&player->overlay.errors, transcript, player->document->view != NULL);
    player->window.stale = true;
    return is_news;
}
