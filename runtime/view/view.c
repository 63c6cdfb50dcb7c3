#include "runtime/view.h"

#include "format/limits.h"
#include "runtime/camera/authored.h"
#include "runtime/camera/fit.h"
#include "runtime/pose/blame.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SIDE = 600
};

const char *scene_status_text(scene_status status) {
    static const char *const texts[] = {
        [SCENE_OK] = "no error",
        [SCENE_ERROR_SYSTEM] = "the file cannot be read",
        [SCENE_ERROR_MEMORY] = "out of memory",
        [SCENE_ERROR_FORMAT] = "the file is damaged, or is not a compiled scene",
        [SCENE_ERROR_VERSION] = "the file is in another version of the format",
        [SCENE_ERROR_ARGUMENT] = "a size or a pixel is out of range",
        [SCENE_ERROR_NODES] = "there are too many nodes to visit",
        [SCENE_ERROR_LIGHTS] = "too many lights shine at once",
    };
    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

void view_clear_warnings(scene_view *view) {
    view->warnings = (struct warnings){0};
}

void view_resize(scene_view *view, int width, int height) {
    view->width = width;
    view->height = height;
}

void view_set_wall_clock(scene_view *view, double seconds) {
    view->edits.now[JIGGLE_BY_WALL] = seconds;
}

void view_reset_camera(scene_view *view) {
    navigate_reset(view);
    view->has_default_lens = false;
}

static void choose_size(scene_view *view, const scene_view_options *options) {
    const struct fmt_scene *scene = view->tables->scene;
    view->width = view->height = DEFAULT_SIDE;
    struct fmt_settings settings = fmt_settings_of(view->tables);
    if (settings.flags & FMT_SETTINGS_SIZE) {
        view->width = (int)settings.width;
        view->height = (int)settings.height;
    } else if (scene->flags & FMT_SCENE_LOOKAT) {
        view->width = (int)scene->width;
        view->height = (int)scene->height;
    } else {
        struct authored_lens authored = authored_lens(&view->pose, view->frames);
        double aspect = authored.state == LENS_GIVEN ? lens_aspect(&authored.lens) : 1;
        view->width = (int)clamp_to(round(DEFAULT_SIDE * aspect), 1, LIMIT_PICTURE_SIDE);
    }
    view->width = options->width > 0 ? options->width : view->width;
    view->height = options->height > 0 ? options->height : view->height;
}

static bool is_side(int pixels) {
    return pixels >= 0 && pixels <= LIMIT_PICTURE_SIDE;
}

scene_status scene_view_create(const scene_file *file, const scene_view_options *options,
                               scene_view **view) {
    static const scene_view_options defaults;
    options = options == NULL ? &defaults : options;
    *view = NULL;
    if (!is_side(options->width) || !is_side(options->height)) {
        return SCENE_ERROR_ARGUMENT;
    }
    scene_view *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return SCENE_ERROR_MEMORY;
    }
    made->file = file;
    made->tables = made->edits.tables = &file->contents.tables;
    made->max_nodes = options->max_nodes == 0 ? LIMIT_DEFAULT_NODES : options->max_nodes;
    made->exact = options->exact;
    made->frames = calloc(file->contents.depth, sizeof *made->frames);
    made->children = reallocarray(NULL, made->tables->instances_count, sizeof *made->children);
    if (made->frames == NULL || made->children == NULL ||
        !ray_scratch_init(&made->rays, &file->contents) || !pose_init(&made->pose, made->tables)) {
        scene_view_destroy(made);
        return SCENE_ERROR_MEMORY;
    }
    pose_evaluate(&made->pose, &made->edits, 0);
    choose_size(made, options);
    *view = made;
    return SCENE_OK;
}

void scene_view_destroy(scene_view *view) {
    if (view != NULL) {
        edits_free(&view->edits);
        pose_free(&view->pose);
        hits_free(&view->hits);
        ray_scratch_free(&view->rays);
        free(view->frames);
        free(view->children);
        free(view->path.items);
        free(view);
    }
}

void scene_view_size(const scene_view *view, int *width, int *height) {
    *width = view->width;
    *height = view->height;
}

/* Version 1 has no way to choose, so there every value counts as used. */
void scene_evaluate(scene_view *view, double t) {
    struct pose *pose = &view->pose;
    pose_evaluate(pose, &view->edits, t);
    if (!view->warnings.first[WARNING_NOT_FINITE].raised) {
        scene_place place = view->file->contents.header->version == 1
                                ? blame_any_value(pose)
                                : blame_shown_value(pose, &view->edits);
        if (place.file != NULL) {
            warnings_raise(&view->warnings, WARNING_NOT_FINITE, place, pose->t);
        }
    }
}

/* It frames the scene as written, at frame 0, so neither time nor an edit moves it. What has yet to
 * fade in is framed too. */
static void fit_default_view(scene_view *view) {
    bool differs = view->edits.list.count > 0 || view->tables->opacities_count > 0;
    struct edits none = {.tables = view->tables, .changed = differs};
    double now = view->pose.t;
    view->pose.all_opaque = true;
    pose_evaluate(&view->pose, &none, 0);
    view->default_lens = fit_default_lens(&view->pose, view->frames);
    view->has_default_lens = true;
    view->pose.all_opaque = false;
    view->edits.changed = differs;
    pose_evaluate(&view->pose, &view->edits, now);
}

static struct camera make_camera(scene_view *view) {
    struct authored_lens authored = authored_lens(&view->pose, view->frames);
    if (authored.state == LENS_SINGULAR) {
        warnings_raise(&view->warnings, WARNING_SINGULAR_CAMERA, authored.place, view->pose.t);
    }
    if (authored.state != LENS_GIVEN && !view->has_default_lens) {
        fit_default_view(view);
    }
    struct lens lens = navigation_apply(
        &view->navigation, authored.state == LENS_GIVEN ? &authored.lens : &view->default_lens);
    pose_enclose(&view->pose);
    struct hull scene = pose_scene_hull(&view->pose);
    return camera_make(&lens, (double)view->width / view->height, &scene);
}

const struct camera *view_camera(scene_view *view) {
    struct cached_camera *cached = &view->cached;
    if (cached->revision != view->pose.revision || cached->width != view->width ||
        cached->height != view->height) {
        struct camera camera = make_camera(view);
        *cached = (struct cached_camera){camera, view->pose.revision, view->width, view->height};
    }
    return &cached->camera;
}

bool view_copy(scene_view *copy, const scene_view *original) {
    view_resize(copy, original->width, original->height);
    copy->cached.revision = 0;
    copy->navigation = original->navigation;
    copy->has_default_lens = original->has_default_lens;
    copy->default_lens = original->default_lens;
    return edits_copy(&copy->edits, &original->edits) &&
           ARRAY_COPY(&copy->hits.list, &original->hits.list) &&
           ARRAY_COPY(&copy->hits.steps, &original->hits.steps) &&
           ARRAY_RESERVE(&copy->hits.trail, original->hits.trail.capacity);
}

void view_carry_over(scene_view *view, const scene_view *old) {
    view->cached.revision = 0;
    if (view_is_flat(view) == view_is_flat(old)) {
        view->navigation = old->navigation;
        view->has_default_lens = old->has_default_lens;
        view->default_lens = old->default_lens;
    }
    if (view->tables->scene->flags & FMT_SCENE_LOOKAT) {
        view->navigation.pivot = vec3_from_doubles(view->tables->scene->target);
    }
}

bool view_extend_path(scene_view *view, size_t parent_size, uint32_t instance) {
    const char *name = view->tables->strings + view->tables->instances[instance].name;
    size_t size = strlen(name);
    view->path.count = parent_size;
    if (!ARRAY_RESERVE(&view->path, size + 2)) {
        return false;
    }
    if (parent_size > 0) {
        view->path.items[view->path.count++] = '/';
    }
    memcpy(view->path.items + view->path.count, name, size + 1);
    view->path.count += size;
    return true;
}
