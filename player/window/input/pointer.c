/* The mouse in the scene's window: picking, moving the view, and the timeline. */
#include "player/window/player.h"

#include "player/report.h"

#include <stdio.h>
#include <string.h>

static const double CLICK_SLACK = 4; /* points that a click may wander before it is a drag */
static const double DEGREES_A_POINT = 0.5;
static const double ZOOM_A_NOTCH = 1.2;

/* ---- Picking ---- */

/* With no hit, `path` is whatever should show instead. */
static void describe_pick(struct overlay *overlay, const scene_view *view, const char *path,
                          size_t count) {
    size_t size = strlen(path);
    size_t skipped = size < sizeof overlay->picked ? 0 : size - sizeof overlay->picked + 1;
    snprintf(overlay->picked, sizeof overlay->picked, "%s", path + skipped);
    scene_place place = scene_hit_place(view, 0);
    overlay->detail[0] = '\0';
    if (count > 1) {
        snprintf(overlay->detail, sizeof overlay->detail, "%s:%u · %s of %zu hits", place.file,
                 place.line, view_is_flat(view) ? "topmost" : "nearest", count);
    } else if (count == 1) {
        snprintf(overlay->detail, sizeof overlay->detail, "%s:%u", place.file, place.line);
    }
}

static void show_pick(struct player *player, scene_status status, size_t count,
                      size_t highlight_count) {
    scene_view *view = player->document->view;
    const char *miss = player_check(player, status) ? "Nothing was hit" : "";
    const char *path = count == 0 ? miss : scene_hit_path(view, 0);
    if (path == NULL) {
        player_require_memory(player, false);
        return;
    }
    describe_pick(&player->overlay, view, path, count);
    player->highlight_count = count == 0 ? 0 : highlight_count;
    player->picture_is_stale = true;
    size_t length = 0;
    const uint32_t *trail = count == 0 ? NULL : hits_trail(&view->hits, 0, &length);
    if (player_require_memory(player, panel_reveal(&player->panel, trail, length))) {
        player_require(player, report_hits(player->document, count));
    }
}

/* The nearest of `count` pixels to a place that is given in points. */
static int pixel_at(const struct player *player, double place, int count) {
    return (int)clamp_to(floor(place * player->window.scale), 0, count - 1);
}

static scene_status pick_within(struct player *player, struct ui_rect rect, size_t *count) {
    scene_view *view = player->document->view;
    int left = pixel_at(player, rect.x, view->width);
    int top = pixel_at(player, rect.y, view->height);
    int right = pixel_at(player, rect.x + rect.width, view->width);
    int bottom = pixel_at(player, rect.y + rect.height, view->height);
    return scene_pick_rectangle(view, left, top, right - left + 1, bottom - top + 1, count);
}

/* A miss tries the points around, so that something thin can be clicked. */
static void pick_at(struct player *player, struct ui_point at) {
    scene_view *view = player->document->view;
    size_t count = 0;
    scene_status status = scene_pick(view, pixel_at(player, at.x, view->width),
                                     pixel_at(player, at.y, view->height), &count);
    if (status == SCENE_OK && count == 0) {
        status = pick_within(player, (struct ui_rect){at.x - 1, at.y - 1, 2, 2}, &count);
    }
    show_pick(player, status, count, 1);
}

static void pick_band(struct player *player) {
    size_t count = 0;
    scene_status status = pick_within(player, player->overlay.band, &count);
    player->overlay.has_band = false;
    show_pick(player, status, count, count);
}

static void stretch_band(struct player *player, struct ui_point to) {
    struct ui_point from = player->drag.start;
    struct overlay *overlay = &player->overlay;
    overlay->band = (struct ui_rect){min_of(from.x, to.x), min_of(from.y, to.y),
                                     fabs(to.x - from.x), fabs(to.y - from.y)};
    overlay->has_band |= max_of(overlay->band.width, overlay->band.height) > CLICK_SLACK;
    player->window.stale |= overlay->has_band;
}

/* ---- Moving the view ---- */

static void drag_view(struct player *player, struct ui_point to) {
    scene_view *view = player->document->view;
    double right = to.x - player->drag.last.x;
    double down = to.y - player->drag.last.y;
    double scale = player->window.scale;
    bool orbits = player->drag.button == UI_RIGHT_BUTTON && !view_is_flat(view);
    player_check(player, orbits
                             ? navigate_orbit(view, right * DEGREES_A_POINT, down * DEGREES_A_POINT)
                             : navigate_pan(view, right * scale, down * scale));
    player->drag.last = to;
    player->picture_is_stale = true;
}

static void zoom(struct player *player, const struct ui_event *event) {
    double scale = player->window.scale;
    player_check(player, navigate_zoom(player->document->view, pow(ZOOM_A_NOTCH, event->notches),
                                       event->at.x * scale, event->at.y * scale));
    player->picture_is_stale = true;
}

/* ---- The timeline ---- */

static void hover(struct player *player, enum timeline_part part, double x) {
    struct timeline_bar *bar = &player->overlay.timeline;
    double frame = part == TIMELINE_TRACK ? timeline_bar_frame_at(bar, &player->window, x) : 0;
    player->window.stale |= part != bar->hovered || frame != bar->hovered_frame;
    bar->hovered = part;
    bar->hovered_frame = frame;
}

/* The scene holds still while the knob is held, and then plays on if it was playing. */
static void scrub(struct player *player, double x, bool is_held) {
    hover(player, TIMELINE_TRACK, x);
    playhead_pause(&player->playhead, is_held || player->drag.was_paused, player->now);
    playhead_seek(&player->playhead, player->overlay.timeline.hovered_frame, player->now);
    picture_pose(player);
}

/* ---- Events ---- */

static enum timeline_part part_at(const struct player *player, struct ui_point at) {
    return timeline_bar_part_at(&player->overlay.timeline, &player->window, at);
}

static void press(struct player *player, const struct ui_event *event) {
    enum timeline_part part =
        event->button == UI_LEFT_BUTTON ? part_at(player, event->at) : TIMELINE_OUTSIDE;
    player->drag =
        (struct drag){true, event->button, event->at, event->at, part, player->playhead.paused};
    if (part == TIMELINE_TRACK) {
        scrub(player, event->at.x, true);
    } else if (part == TIMELINE_BUTTON) {
        playhead_pause(&player->playhead, !player->playhead.paused, player->now);
        picture_pose(player);
    }
}

static void move(struct player *player, struct ui_point to) {
    const struct drag *drag = &player->drag;
    if (!drag->held) {
        hover(player, part_at(player, to), to.x);
    } else if (drag->part == TIMELINE_TRACK) {
        scrub(player, to.x, true);
    } else if (drag->part == TIMELINE_OUTSIDE) {
        (drag->button == UI_LEFT_BUTTON ? stretch_band : drag_view)(player, to);
    }
}

static void release(struct player *player, struct ui_point at) {
    struct drag *drag = &player->drag;
    drag->held = false;
    if (drag->part == TIMELINE_TRACK) {
        scrub(player, at.x, false);
    } else if (player->overlay.has_band) {
        pick_band(player);
    } else if (drag->button == UI_LEFT_BUTTON && drag->part == TIMELINE_OUTSIDE) {
        pick_at(player, drag->start);
    }
    move(player, at);
}

/* The first button that goes down decides what a drag does. */
void pointer_handle(struct player *player, const struct ui_event *event) {
    struct drag *drag = &player->drag;
    if (event->kind == UI_WHEEL) {
        zoom(player, event);
    } else if (event->kind == UI_PRESS && !drag->held) {
        press(player, event);
    } else if (event->kind == UI_RELEASE && drag->held && event->button == drag->button) {
        release(player, event->at);
    } else if (event->kind == UI_MOVE) {
        move(player, event->at);
    } else if (event->kind == UI_LEAVE && !drag->held) {
        hover(player, TIMELINE_OUTSIDE, 0);
    }
}
