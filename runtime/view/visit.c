/* What a renderer asks of a view: the things to draw, and the lights. */
#include "runtime/view.h"

struct cull view_cull(scene_view *view, const struct camera *camera) {
    pose_enclose(&view->pose);
    view->boxes_refused = view->tracing_refused = false;
    return (struct cull){.pose = &view->pose,
                         .clip = &camera->clip,
                         .facing = &camera->facing,
                         .width = view->width,
                         .height = view->height,
                         .max_nodes = view->max_nodes,
                         .exact = view->exact,
                         .frames = view->frames,
                         .children = view->children,
                         .warnings = &view->warnings,
                         .box_tests = &view->box_tests};
}

scene_status view_visit_drawables(scene_view *view, const struct camera *camera,
                                  const struct region *region, drawable_visitor *visitor,
                                  void *context) {
    struct cull cull = view_cull(view, camera);
    return cull_visit_drawables(&cull, region, visitor, context);
}

scene_status view_visit_level_boxes(scene_view *view, const struct camera *camera,
                                    drawable_visitor *visitor, void *context) {
    struct cull cull = view_cull(view, camera);
    scene_status status = cull_visit_level_boxes(&cull, visitor, context);
    view->boxes_refused =
        status == SCENE_ERROR_NODES && cull_visit_drawables(&cull, NULL, NULL, NULL) == SCENE_OK;
    return status;
}

scene_status view_visit_hit(scene_view *view, const struct camera *camera, size_t hit,
                            drawable_visitor *visitor, void *context) {
    struct cull cull = view_cull(view, camera);
    size_t length = 0;
    const uint32_t *trail = hits_trail(&view->hits, hit, &length);
    return cull_visit_path(&cull, trail, length, visitor, context);
}

scene_status view_gather_lights(scene_view *view, const struct camera *camera,
                                struct lights *lights) {
    return lights_gather(lights, &view->pose, view->frames, &camera->lens.placement,
                         &view->warnings);
}
