#include "runtime/pick/pick.h"

struct pick {
    scene_view *view;
    bool by_ray;
    struct frustum frustum; /* of no width, for a ray */
};

static scene_status test_drawable(const struct drawable *drawable, void *context) {
    const struct pick *pick = context;
    scene_view *view = pick->view;
    const struct walk_frame *frame = drawable->frame;
    scene_hit hit = {.element = view->tables->strings + frame->node->name,
                     .near = INFINITY,
                     .far = -INFINITY,
                     .face = -1,
                     .has_point = pick->by_ray};
    if (drawable->kind == DRAWABLE_DOT) {
        pick_add_depth(&hit, drawable->dot.depth);
        pick_set_point(&hit, mat4_point(&frame->world, frame->state->hull.center));
    } else if (pick->by_ray) {
        pick_with_ray(&view->pose, drawable, pick->frustum.left, pick->frustum.top, &hit);
    } else {
        pick_with_frustum(&view->pose, drawable, &pick->frustum, &hit);
    }
    bool missed = hit.near > hit.far || !vec3_is_finite(vec3_from_doubles(hit.point));
    return missed || hits_add(&view->hits, frame, &hit) ? SCENE_OK : SCENE_ERROR_MEMORY;
}

static scene_status finish(scene_view *view, scene_status status) {
    if (status != SCENE_OK) {
        hits_clear(&view->hits);
    }
    hits_sort(&view->hits);
    return status;
}

scene_status pick_ray(scene_view *view, double x, double y) {
    struct pick pick = {view, true, frustum_of_point(x, y, view->width, view->height, 0)};
    hits_clear(&view->hits);
    return finish(view,
                  view_visit_under_point(view, view_camera(view), x, y, test_drawable, &pick));
}

static bool is_in_picture(const scene_view *view, int x, int y) {
    return x >= 0 && x < view->width && y >= 0 && y < view->height;
}

scene_status scene_pick(scene_view *view, int x, int y, size_t *hit_count) {
    hits_clear(&view->hits);
    scene_status status =
        is_in_picture(view, x, y) ? pick_ray(view, x + 0.5, y + 0.5) : SCENE_ERROR_ARGUMENT;
    *hit_count = view->hits.list.count;
    return status;
}

scene_status scene_pick_rectangle(scene_view *view, int x, int y, int width, int height,
                                  size_t *hit_count) {
    hits_clear(&view->hits);
    scene_status status = SCENE_ERROR_ARGUMENT;
    if (is_in_picture(view, x, y) && width > 0 && width <= view->width - x && height > 0 &&
        height <= view->height - y) {
        struct region region = {x, y, width, height};
        struct pick pick = {view, false, frustum_of_region(&region, view->width, view->height, 0)};
        status = finish(
            view, view_visit_drawables(view, view_camera(view), &region, test_drawable, &pick));
    }
    *hit_count = view->hits.list.count;
    return status;
}

const scene_hit *scene_hit_at(const scene_view *view, size_t index) {
    return index < view->hits.list.count ? &view->hits.list.items[index].record : NULL;
}

const char *scene_hit_path(scene_view *view, size_t index) {
    if (index >= view->hits.list.count) {
        return NULL;
    }
    size_t length = 0;
    const uint32_t *trail = hits_trail(&view->hits, index, &length);
    for (size_t i = 0; i < length; i++) {
        if (!view_extend_path(view, i == 0 ? 0 : view->path.count, trail[i])) {
            return NULL;
        }
    }
    return view->path.items;
}
