/* A scene's own settings, and the defaults for one that has none. */
#include "runtime/file.h"

#include <string.h>

const char *scene_title(const scene_file *file) {
    const struct fmt_tables *tables = &file->contents.tables;
    return tables->strings + tables->scene->title;
}

bool scene_frames(const scene_file *file, int32_t *first, int32_t *last) {
    struct fmt_settings settings = fmt_settings_of(&file->contents.tables);
    *first = settings.first_frame;
    *last = settings.last_frame;
    return (settings.flags & FMT_SETTINGS_FRAMES) != 0;
}

void scene_background(const scene_file *file, double color[3]) {
    struct fmt_settings settings = fmt_settings_of(&file->contents.tables);
    memcpy(color, settings.background, sizeof settings.background);
}

double scene_extent(const scene_file *file) {
    return fmt_settings_of(&file->contents.tables).extent;
}

bool scene_boxes(const scene_file *file) {
    return (fmt_settings_of(&file->contents.tables).flags & FMT_SETTINGS_BOXES) != 0;
}

int scene_samples(const scene_file *file) {
    return (int)fmt_settings_of(&file->contents.tables).samples;
}
