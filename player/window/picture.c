/* Keeps the picture in the window up to date, and does no work while nothing changes. */
#include "player/window/player.h"

#include <glad/gl.h>

/* After this frame the scene holds still: INFINITY if it never does, -INFINITY if it never moves.
 */
static double last_moving_frame(const scene_view *view) {
    double last = pose_is_animated(&view->pose) ? INFINITY : -INFINITY;
    for (size_t i = 0; i < view->edits.list.count; i++) {
        const struct edit *edit = &view->edits.list.items[i];
        for (size_t j = 0; j < edit->jiggles.count; j++) {
            const struct jiggle *jiggle = &edit->jiggles.items[j];
            if (jiggle->clock == JIGGLE_BY_FRAME) {
                last = max_of(last, (jiggle->start + JIGGLE_SECONDS) * FRAMES_PER_SECOND);
            }
        }
    }
    return last;
}

void picture_pose(struct player *player) {
    scene_view *view = player->document->view;
    double frame = playhead_frame(&player->playhead, player->now);
    double last = last_moving_frame(view);
    if (player->playhead.loops && last > player->playhead.first) {
        last = INFINITY; /* its moving frames come round again */
    }
    bool moved = frame != view->pose.t && min_of(frame, view->pose.t) < last;
    player->picture_is_stale |= moved || view->edits.changed || view->pose.jiggling;
    drawing_evaluate(&player->drawing, view, frame);

    bool paused = player->playhead.paused;
    bool moving =
        (!paused && frame < last) || edits_is_jiggling(&view->edits, FMT_NONE, JIGGLE_BY_WALL);
    player->next_tick = moving ? playhead_next_tick(&player->playhead, player->now) : INFINITY;

    /* Counting the frames of a still scene would keep the processor awake. */
    struct timeline_bar *bar = &player->overlay.timeline;
    bar->is_shown = paused || frame < last;
    bar->paused = paused;
    bar->frame = frame;
    if (!player->playhead.loops) {
        timeline_bar_stretch(bar);
    }
    player->window.stale = true;
}

int picture_wanted_samples(const struct player *player) {
    return player->drawing.rasterises ? 1 : player->document->settings.samples;
}

void picture_resize(struct player *player) {
    int width = player->window.width;
    int height = player->window.height;
    int samples = picture_wanted_samples(player);
    if (width == player->picture.width && height == player->picture.height &&
        samples == player->picture_samples) {
        return;
    }
    ui_window_use(&player->window);
    framebuffer_destroy(&player->picture);
    if (!framebuffer_create(&player->picture, width, height, samples)) {
        player_require(player, STATUS_TROUBLE);
    }
    player->picture_samples = samples;
    view_resize(player->document->view, width, height);
    player->picture_is_stale = true;
}

void picture_follow_settings(struct player *player) {
    const struct settings *settings = &player->document->settings;
    struct timeline_bar *bar = &player->overlay.timeline;
    if (settings->loops || player->playhead.loops || bar->last == 0) {
        bar->first = (double)settings->frames.first;
        bar->last = (double)settings->frames.last;
    }
    playhead_set_loop(&player->playhead, settings->loops, (double)settings->frames.first,
                      (double)settings->frames.last, player->now);
    picture_resize(player);
}

struct render_options picture_options(const struct player *player, const scene_view *view) {
    const double *background = player->document->settings.background;
    return (struct render_options){.background = {background[0], background[1], background[2]},
                                   .boxes = player->document->boxes,
                                   .highlight_count =
                                       view->hits.list.count == 0 ? 0 : player->highlight_count};
}

scene_status picture_draw(struct player *player, struct drawing *drawing, scene_view *view) {
    struct render_options options = picture_options(player, view);
    view_resize(view, player->picture.width, player->picture.height);
    if (drawing->rasterises) {
        return drawing_rasterise(drawing, &player->document->settings, view, &options);
    }
    ui_window_use(&player->window);
    framebuffer_bind(&player->picture);
    return gl_renderer_draw(drawing->gl, view, &options);
}

/* A frame that is refused pauses the scene, so that the user can hide something or turn away. */
void picture_refresh(struct player *player) {
    if (tracing_refresh(player)) {
        document_print_warnings(player->document);
        player->picture_is_stale = false;
    }
    if (!player->picture_is_stale) {
        return;
    }
    scene_status status = picture_draw(player, &player->drawing, player->document->view);
    document_print_warnings(player->document);
    if (status != player->refusal && player_check(player, status)) {
        player_clear_notice(player);
    }
    if (status != SCENE_OK) {
        player->notice_end = INFINITY;
        playhead_pause(&player->playhead, true, player->now);
        picture_pose(player);
    }
    player->refusal = status;
    player->picture_is_stale = false;
    player->window.stale = true;
}

void picture_present(struct player *player) {
    int width = player->picture.width;
    int height = player->picture.height;
    ui_window_use(&player->window);
    if (player->tracing.is_shown || player->drawing.rasterises) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        ui_blit(&player->window.blitter,
                player->tracing.is_shown ? &player->tracing.shown : &player->drawing.canvas,
                (struct ui_area){0, height, width, 0}, width, height);
    } else {
        framebuffer_bind_for_reading(&player->picture);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    player_require_memory(player, overlay_draw(&player->overlay, &player->window));
    ui_window_present(&player->window);
}
