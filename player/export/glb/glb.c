#include "player/export/glb/glb.h"

#include "format/limits.h"
#include "player/complain.h"
#include "player/export/glb/cameras.h"
#include "player/export/glb/matrices.h"
#include "player/export/glb/morphs.h"
#include "player/export/glb/names.h"
#include "player/export/glb/survey.h"
#include "player/export/glb/tracks.h"
#include "player/export/glb/tree.h"

#include <stdlib.h>

static const char *const loss_notes[LOSSES] = {
    [LOSS_PROJECTIVE] = "glTF has no projective matrices, so the nearest affine ones stand in",
    [LOSS_FACING] = "glTF cannot turn a shape to the viewer, so it faces the first frame's view",
    [LOSS_PAINTING_ORDER] = "glTF has no painting order, and this flat scene leaves its plane, so "
                            "what is nearer is in front",
    [LOSS_LEVEL_BOXES] = "level boxes are left out of glTF",
    [LOSS_BACKGROUND] = "glTF has no background, so it is left out",
    [LOSS_AMBIENT] = "glTF has no ambient light, so materials emit what they took from it at the "
                     "first frame",
    [LOSS_FALLOFF] = "glTF's lights have a falloff of 2, so others match only at the shapes' usual "
                     "distance",
    [LOSS_OFF_CENTER] = "glTF's cameras are centred and unmirrored, so the view differs",
    [LOSS_HELD] = "glTF cannot change the type of a light or a camera, so the first frame's stays",
    [LOSS_DEFORMATION] = "a mesh deforms in too many ways for its morph targets, so it is exact "
                         "only at some frames; export fewer with --frames"};

/* False, with a message, if there are too many frames. */
static bool plan_time(struct exporter *e, const struct document *document) {
    const struct timeline *timeline = e->timeline;
    bool moves =
        timeline->count > 1 && (pose_is_animated(e->pose) || e->view->edits.list.count > 0);
    double each = moves ? ceil(timeline_seconds(timeline, 1) * FRAMES_PER_SECOND - 1e-9) : 1;
    if (moves && each * (double)timeline->count > LIMIT_GLB_FRAMES) {
        COMPLAIN("%s: a glTF animation may have at most %d frames; choose fewer with --frames",
                 document->options->input, LIMIT_GLB_FRAMES);
        return false;
    }
    e->ticks_per_picture = (int64_t)each * TICKS_PER_INTERVAL;
    e->ticks = moves ? timeline->count * e->ticks_per_picture : 0;
    return true;
}

static bool fits(struct exporter *e, const struct document *document) {
    double most = min_of(LIMIT_GLB_NODES, (double)e->view->max_nodes);
    if (survey_copies(e) <= most) {
        return true;
    }
    COMPLAIN("%s: glTF needs the tree expanded, and it has more than %.0f nodes; %s--hide part of "
             "the scene, or export an .html",
             document->options->input, most, most < LIMIT_GLB_NODES ? "raise --max-nodes, " : "");
    return false;
}

/* Looks at each frame, and once between each two. It warns only of frames that are exported. */
static void survey(struct exporter *e, struct document *document) {
    for (int64_t tick = 0; tick < e->ticks; tick += TICKS_PER_INTERVAL) {
        exporter_seek(e, (double)tick);
        survey_moment(e);
        if (tick % e->ticks_per_picture == 0) {
            document_print_warnings(document);
        }
        exporter_seek(e, probe_between((double)tick, (double)(tick + TICKS_PER_INTERVAL)));
        survey_moment(e);
        view_clear_warnings(e->view);
    }
    exporter_seek(e, 0);
}

static enum exit_status find_setting(struct exporter *e, struct document *document) {
    const struct camera *camera = view_camera(e->view);
    struct lights lights = {0};
    bool is_lit = !view_is_flat(e->view) && pose_root(e->pose)->traits.has_light;
    scene_status status = is_lit ? view_gather_lights(e->view, camera, &lights) : SCENE_OK;
    e->ambient = lights.ambient;
    e->eye = mat4_origin(&camera->lens.placement);
    e->facing = camera->facing;
    e->layer_gap = view_is_flat(e->view) ? survey_layer_gap(e) : 0;
    e->lost[LOSS_PAINTING_ORDER] = view_is_flat(e->view) && e->layer_gap == 0;
    e->lost[LOSS_LEVEL_BOXES] = document->boxes;
    e->lost[LOSS_BACKGROUND] = !document->options->transparent &&
                               vec3_largest(vec3_from_doubles(document->settings.background)) > 0;
    document_print_warnings(document);
    return document_check(document, status);
}

static void write_scene(struct exporter *e) {
    if (survey_name_bytes(e) > LIMIT_GLB_BYTES) {
        e->asset.failure = ASSET_TOO_LARGE;
        return;
    }
    names_survey(e);
    morphs_write(e);
    uint32_t view = camera_write_view(e);
    uint32_t root = tree_write(e);
    matrices_find_keys(e);
    tracks_write(e);
    struct list *json = json_begin(&e->asset, LIST_SCENES);
    json_put_name(json, scene_title(e->view->file));
    json_put(json, "'nodes':[");
    if (root != FMT_NONE) {
        json_put(json, "%u,", root);
    }
    json_put(json, "%u]", view);
    json_end(json);
}

static enum exit_status conclude(const struct exporter *e, const struct document *document) {
    if (e->asset.failure == ASSET_TOO_LARGE) {
        COMPLAIN("%s: the glTF file would pass %d bytes; --hide part of the scene, or choose fewer "
                 "--frames",
                 document->options->input, LIMIT_GLB_BYTES);
        return STATUS_BAD_INPUT;
    }
    for (enum loss loss = 0; loss < LOSSES && exporter_is_sound(e); loss++) {
        if (e->lost[loss]) {
            NOTE("%s", loss_notes[loss]);
        }
    }
    return document_check(document, exporter_is_sound(e) ? SCENE_OK : SCENE_ERROR_MEMORY);
}

/* The first frame alone may show that the tree is too large, before time is spent on the rest. */
static enum exit_status run(struct exporter *e, struct document *document, FILE *stream) {
    if (!plan_time(e, document)) {
        return STATUS_BAD_INPUT;
    }
    exporter_seek(e, 0);
    survey_graph(e);
    survey_moment(e);
    if (!fits(e, document)) {
        return STATUS_BAD_INPUT;
    }
    survey(e, document);
    enum exit_status status = fits(e, document) ? find_setting(e, document) : STATUS_BAD_INPUT;
    if (status != STATUS_DONE) {
        return status;
    }
    write_scene(e);
    view_clear_warnings(e->view); /* they may be about moments between frames */
    if (exporter_is_sound(e)) {
        asset_write(&e->asset, stream);
    }
    return conclude(e, document);
}

enum exit_status glb_write(struct document *document, const struct timeline *timeline,
                           FILE *stream) {
    const struct fmt_tables *tables = document->view->tables;
    struct exporter e = {
        .view = document->view,
        .pose = &document->view->pose,
        .steps = {.tables = tables,
                  .results = calloc((size_t)tables->expressions_count + 1, sizeof(double))},
        .tables = tables,
        .timeline = timeline,
        .behaviors = calloc(tables->instances_count, sizeof *e.behaviors),
        .copies = calloc(tables->nodes_count, sizeof *e.copies),
        .holds_shapes = calloc(tables->nodes_count, sizeof *e.holds_shapes),
        .morphs = calloc((size_t)tables->meshes_count + 1, sizeof *e.morphs)};
    asset_init(&e.asset);
    bool is_ready = surfaces_init(&e.surfaces, tables) && e.behaviors != NULL && e.copies != NULL &&
                    e.holds_shapes != NULL && e.morphs != NULL && e.steps.results != NULL &&
                    exporter_is_sound(&e);
    enum exit_status status =
        is_ready ? run(&e, document, stream) : document_check(document, SCENE_ERROR_MEMORY);
    tracks_free(&e);
    surfaces_free(&e.surfaces);
    asset_free(&e.asset);
    free(e.matrices.items);
    free(e.steps.results);
    free(e.links.items);
    free(e.behaviors);
    free(e.copies);
    free(e.holds_shapes);
    free(e.morphs);
    return status;
}
