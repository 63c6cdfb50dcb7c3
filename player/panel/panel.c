#include "player/panel/panel.h"

#include "format/limits.h"
#include "player/panel/editor.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PANEL_WIDTH = 400,
    PANEL_HEIGHT = LIST_MARGIN + 23 * LIST_ROW_HEIGHT + LIST_FOOTER_HEIGHT + 2,
    LEAST_WIDTH = 260,
    LEAST_HEIGHT = 110,
    NEIGHBORS = 16 /* the most windows that a new dialog makes way for */
};

struct dialog {
    struct dialog *next;
    struct ui_window window;
    struct editor editor;
};

/* ---- Dialogs ---- */

static void close_dialog(struct dialog **link) {
    struct dialog *dialog = *link;
    *link = dialog->next;
    ui_window_close(&dialog->window);
    free(dialog);
}

/* Near the list, and clear of the scene that it is about to change. */
static void place_dialog(const struct panel *panel, struct ui_window *window) {
    struct ui_rect others[NEIGHBORS] = {ui_window_place(panel->scene),
                                        ui_window_place(&panel->window)};
    size_t count = 2;
    for (const struct dialog *dialog = panel->dialogs; dialog != NULL && count < NEIGHBORS;
         dialog = dialog->next) {
        others[count++] = ui_window_place(&dialog->window);
    }
    ui_window_move_among(window, others, count, 1);
}

/* An element has one dialog, which comes forward if it is asked for again. */
static enum panel_status open_dialog(struct panel *panel, element_id element) {
    if (!edits_prepare(panel->list.edits)) {
        return PANEL_OUT_OF_MEMORY;
    }
    const element_id *firsts = panel->list.edits->names.firsts;
    for (struct dialog *dialog = panel->dialogs; dialog != NULL; dialog = dialog->next) {
        if (firsts[dialog->editor.element] == firsts[element]) {
            ui_window_show(&dialog->window, true);
            return PANEL_OK;
        }
    }
    struct dialog *dialog = calloc(1, sizeof *dialog);
    if (dialog == NULL) {
        return PANEL_OUT_OF_MEMORY;
    }
    char title[sizeof "Edit " + LIMIT_NAME_BYTES];
    snprintf(title, sizeof title, "Edit %s", element_name(panel->list.edits->tables, element));
    struct ui_window_options options = {
        .title = title, .width = EDITOR_WIDTH, .height = EDITOR_HEIGHT};
    if (!ui_window_open(&dialog->window, &options)) {
        free(dialog);
        return PANEL_NO_WINDOW;
    }
    editor_init(&dialog->editor, panel->list.edits, element);
    place_dialog(panel, &dialog->window);
    ui_window_show(&dialog->window, true);
    dialog->next = panel->dialogs;
    panel->dialogs = dialog;
    return PANEL_OK;
}

/* The most serious outcome of the dialog's events. */
static enum editor_outcome handle_dialog(struct dialog *dialog) {
    enum editor_outcome worst = EDITOR_IGNORED;
    struct ui_event event;
    ui_window_update(&dialog->window);
    while (worst < EDITOR_DISMISSED && ui_window_next_event(&dialog->window, &event)) {
        enum editor_outcome outcome = editor_handle(&dialog->editor, &event);
        worst = outcome > worst ? outcome : worst;
    }
    dialog->window.stale |= worst == EDITOR_CHANGED;
    return dialog->window.queue.overflowed ? EDITOR_OUT_OF_MEMORY : worst;
}

static bool handle_dialogs(struct panel *panel) {
    for (struct dialog **link = &panel->dialogs; *link != NULL;) {
        bool was_edited = editor_is_edited(&(*link)->editor);
        enum editor_outcome outcome = handle_dialog(*link);
        panel->window.stale |= was_edited != editor_is_edited(&(*link)->editor);
        if (outcome == EDITOR_OUT_OF_MEMORY) {
            return false;
        }
        if (outcome == EDITOR_DISMISSED) {
            close_dialog(link);
        } else {
            link = &(*link)->next;
        }
    }
    return true;
}

/* ---- The element window ---- */

static bool is_open(const struct panel *panel) {
    return panel->window.handle != NULL;
}

bool panel_init(struct panel *panel, struct edits *edits, const struct ui_window *scene) {
    *panel = (struct panel){.scene = scene};
    if (!list_init(&panel->list, edits)) {
        return false;
    }
    list_resize(&panel->list, (struct ui_point){PANEL_WIDTH, PANEL_HEIGHT});
    return true;
}

void panel_free(struct panel *panel) {
    while (panel->dialogs != NULL) {
        close_dialog(&panel->dialogs);
    }
    ui_window_close(&panel->window);
    list_free(&panel->list);
}

static void close_window(struct panel *panel) {
    list_handle(&panel->list, &(struct ui_event){.kind = UI_LEAVE});
    ui_window_close(&panel->window);
}

enum panel_status panel_toggle(struct panel *panel) {
    if (is_open(panel)) {
        close_window(panel);
        return PANEL_OK;
    }
    struct ui_window_options options = {.title = "Elements",
                                        .width = (int)lround(panel->list.size.x),
                                        .height = (int)lround(panel->list.size.y),
                                        .least_width = LEAST_WIDTH,
                                        .least_height = LEAST_HEIGHT};
    if (!ui_window_open(&panel->window, &options)) {
        return PANEL_NO_WINDOW;
    }
    struct ui_rect scene = ui_window_place(panel->scene);
    ui_window_move_among(&panel->window, &scene, 1, 0);
    ui_window_show(&panel->window, false);
    return PANEL_OK;
}

bool panel_reveal(struct panel *panel, const uint32_t *trail, size_t length) {
    panel->window.stale = true;
    panel->list.rows.selected = ROWS_NONE;
    return length == 0 || list_reveal(&panel->list, trail, length);
}

/* Closes those whose elements are gone, and all of them when memory runs out, which is false. */
static bool reload_dialogs(struct panel *panel, struct edits *edits) {
    const struct name_index *from = &panel->list.edits->names;
    bool indexed = edits_prepare(edits);
    for (struct dialog **link = &panel->dialogs; *link != NULL;) {
        if (indexed && editor_reload(&(*link)->editor, edits, from, &edits->names)) {
            (*link)->window.stale = true;
            link = &(*link)->next;
        } else {
            close_dialog(link);
        }
    }
    return indexed;
}

bool panel_reload(struct panel *panel, struct edits *edits) {
    bool done = panel->dialogs == NULL || reload_dialogs(panel, edits);
    panel->window.stale = true;
    return list_reload(&panel->list, edits) && done;
}

static enum panel_status handle_event(struct panel *panel, const struct ui_event *event,
                                      panel_key_handler *pass_on, void *context) {
    if (event->kind == UI_CLOSE) {
        close_window(panel);
        return PANEL_OK;
    }
    enum list_outcome outcome = list_handle(&panel->list, event);
    panel->window.stale |= outcome != LIST_IGNORED;
    if (outcome == LIST_WANTS_EDITOR) {
        return open_dialog(panel, list_edited_element(&panel->list, panel->list.rows.selected));
    }
    if (outcome == LIST_IGNORED && (event->kind == UI_KEY || event->kind == UI_CHARACTER)) {
        pass_on(event, context);
    }
    return outcome == LIST_OUT_OF_MEMORY ? PANEL_OUT_OF_MEMORY : PANEL_OK;
}

enum panel_status panel_handle_events(struct panel *panel, panel_key_handler *pass_on,
                                      void *context) {
    bool done = handle_dialogs(panel) && !panel->window.queue.overflowed;
    enum panel_status status = done ? PANEL_OK : PANEL_OUT_OF_MEMORY;
    if (is_open(panel)) {
        ui_window_update(&panel->window);
        list_resize(&panel->list, ui_window_size(&panel->window));
    }
    struct ui_event event;
    while (status == PANEL_OK && is_open(panel) && ui_window_next_event(&panel->window, &event)) {
        status = handle_event(panel, &event, pass_on, context);
    }
    return status;
}

static size_t count_jiggles(const struct edits *edits) {
    size_t count = 0;
    for (size_t i = 0; i < edits->list.count; i++) {
        count += edits_is_jiggling(edits, edits->list.items[i].element, JIGGLE_BY_WALL);
    }
    return count;
}

bool panel_paint(struct panel *panel) {
    size_t jiggles = count_jiggles(panel->list.edits);
    if (is_open(panel) && (panel->window.stale || jiggles != panel->jiggles)) {
        if (!ui_window_begin_canvas(&panel->window)) {
            return false;
        }
        list_paint(&panel->list, &panel->window.canvas);
        ui_window_present_canvas(&panel->window);
    }
    panel->jiggles = jiggles;
    for (struct dialog *dialog = panel->dialogs; dialog != NULL; dialog = dialog->next) {
        if (dialog->window.stale) {
            if (!ui_window_begin_canvas(&dialog->window)) {
                return false;
            }
            editor_paint(&dialog->editor, &dialog->window.canvas);
            ui_window_present_canvas(&dialog->window);
        }
    }
    return true;
}
