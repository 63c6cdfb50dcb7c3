/* The key that turns the view into text for the scene. */
#include "player/window/player.h"

#include "common/text.h"
#include "player/report.h"
#include "player/source/camera_text.h"
#include "player/ui/desktop/desktop.h"
#include "runtime/camera/authored.h"

#include <stdlib.h>

static void print(const char *text, bool json) {
    if (json) {
        fputs("{\"camera\":", stdout);
        text_write_json(stdout, text);
        puts("}");
    } else {
        fputs(text, stdout);
    }
}

void viewpoint_copy(struct player *player) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!player_require_memory(player, stream != NULL)) {
        return;
    }
    const char *advice = camera_text_write(stream, player->document->view);
    if (player_require_memory(player, fclose(stream) == 0 && text != NULL)) {
        print(text, player->options->json);
        ui_desktop_copy(text);
        player_notify(player, "Copied the view · %s", advice);
        player->has_copied_view = true;
        player_require(player, report_flush());
    }
    free(text);
}

static bool is_same_lens(const struct lens *a, const struct lens *b) {
    bool same = a->projection == b->projection && a->right == b->right && a->top == b->top;
    for (size_t i = 0; i < COUNT_OF(a->placement.row); i++) {
        vec4 p = a->placement.row[i];
        vec4 q = b->placement.row[i];
        same &= p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
    }
    return same;
}

static const char *root_name(const scene_view *view) {
    const struct fmt_tables *tables = view->tables;
    return tables->strings + tables->instances[fmt_root_instance(tables)].name;
}

/* The paste shows as another camera or, in a flat scene, another root. */
void viewpoint_check_for_paste(struct player *player, scene_view *view) {
    const scene_view *old = player->document->view;
    if (!player->has_copied_view) {
        return;
    }
    scene_evaluate(view, old->pose.t);
    struct authored_lens before = authored_lens(&old->pose, old->frames);
    struct authored_lens after = authored_lens(&view->pose, view->frames);
    if (view_is_flat(view) ? strcmp(root_name(view), root_name(old)) != 0
                           : !is_same_lens(&before.lens, &after.lens)) {
        navigate_reset(view);
        player->has_copied_view = false;
    }
}
