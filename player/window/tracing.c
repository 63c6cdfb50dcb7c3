/* The traced picture in the window. The tracer has a view and threads of its own, and is only ever
 * asked how far it is, so input never waits for it. Whenever it has no picture to show soon after a
 * change, OpenGL's stands in. */
#include "player/window/player.h"

#include <stdlib.h>

/* In seconds. The first is for a coarse picture, and the second for one that is being refined. */
static const double QUICK_POLL = 0.004;
static const double SLOW_POLL = 0.05;

/* How long a change waits for a coarse picture. */
static const double PATIENCE = 0.1;

struct trace_settings tracing_settings(const struct player *player) {
    const struct settings *settings = &player->document->settings;
    return (struct trace_settings){settings->samples, settings->depth, settings->threads};
}

void tracing_free(struct player *player) {
    struct tracing *tracing = &player->tracing;
    tracer_destroy(tracing->tracer);
    scene_view_destroy(tracing->view);
    free(tracing->pixels.items);
    free(tracing->shown.pixels.items);
    *tracing = (struct tracing){.is_on = tracing->is_on, .next_poll = INFINITY};
}

void tracing_switch(struct player *player, bool on) {
    struct tracing *tracing = &player->tracing;
    tracing->is_on = on;
    tracing->is_shown = false;
    tracing->is_abandoned = true;
    tracing->next_poll = INFINITY;
    if (tracing->tracer != NULL) {
        tracer_cancel(tracing->tracer);
    }
    player->picture_is_stale = true;
}

static bool prepare(struct player *player) {
    struct tracing *tracing = &player->tracing;
    const scene_view *view = player->document->view;
    if (tracing->tracer == NULL) {
        scene_view_options options = {view->width, view->height, view->max_nodes, view->exact};
        tracing->tracer = tracer_create(view->file, tracing_settings(player));
        if (tracing->tracer == NULL ||
            scene_view_create(view->file, &options, &tracing->view) != SCENE_OK) {
            return false;
        }
    }
    return view_copy(tracing->view, view) &&
           ARRAY_RESERVE(&tracing->pixels, (size_t)view->width * (size_t)view->height);
}

static void start(struct player *player) {
    struct tracing *tracing = &player->tracing;
    if (!player_require_memory(player, prepare(player))) {
        return;
    }
    struct render_options options = picture_options(player, tracing->view);
    scene_evaluate(tracing->view, player->document->view->pose.t);
    tracer_start(tracing->tracer, tracing->view, &options, tracing->pixels.items, true);
    tracing->is_due = tracing->is_abandoned = false;
    tracing->share_shown = 0;
}

static void show(struct player *player, double share) {
    struct tracing *tracing = &player->tracing;
    struct ui_canvas *canvas = &tracing->shown;
    if (!player_require_memory(
            player, ui_canvas_reset(canvas, tracing->view->width, tracing->view->height, 1))) {
        return;
    }
    tracer_copy(tracing->tracer, (uint32_t *)canvas->pixels.items);
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++) {
        canvas->pixels.items[i].alpha = UINT8_MAX;
    }
    tracing->share_shown = share;
    tracing->is_shown = player->window.stale = true;
    tracing->waiting_since = tracing->is_due ? player->now : INFINITY;
}

static void refuse(struct player *player, scene_status status) {
    scene_view *view = player->document->view;
    view->tracing_refused = player->tracing.view->tracing_refused;
    player_check(player, status);
    view->tracing_refused = false;
    tracing_switch(player, false);
}

/* A picture that is out of date is still shown, once, if it has been covered: with steady motion,
 * every picture is. */
static struct trace_progress take_picture(struct player *player) {
    struct tracing *tracing = &player->tracing;
    struct trace_progress progress = tracing->tracer == NULL
                                         ? (struct trace_progress){.ended = true}
                                         : tracer_wait(tracing->tracer, 0);
    if (tracing->tracer == NULL || tracing->is_abandoned) {
        return progress;
    }
    if (progress.ended && progress.status != SCENE_OK) {
        refuse(player, progress.status);
    } else if (progress.covered && (progress.share > tracing->share_shown || progress.ended)) {
        show(player, progress.share);
    }
    if (tracing->is_due && (progress.covered || player->now >= tracing->waiting_since + PATIENCE)) {
        tracer_cancel(tracing->tracer);
        tracing->is_abandoned = true;
    }
    tracing->is_abandoned |= progress.ended;
    return progress;
}

bool tracing_refresh(struct player *player) {
    struct tracing *tracing = &player->tracing;
    if (!tracing->is_on || view_is_flat(player->document->view)) {
        return false;
    }
    if (player->picture_is_stale) {
        tracing->waiting_since =
            tracing->is_shown ? fmin(tracing->waiting_since, player->now) : player->now;
        tracing->is_due = true;
    }
    struct trace_progress progress = take_picture(player);
    if (tracing->is_on && tracing->is_due && progress.ended) {
        start(player);
        progress = (struct trace_progress){0};
    }
    if (tracing->is_shown && player->now >= tracing->waiting_since + PATIENCE) {
        tracing->is_shown = false;
        player->picture_is_stale = true;
    }
    bool is_urgent =
        (tracing->is_due || !progress.covered) && player->now < tracing->waiting_since + PATIENCE;
    tracing->next_poll =
        progress.ended ? INFINITY : player->now + (is_urgent ? QUICK_POLL : SLOW_POLL);
    return tracing->is_shown;
}
