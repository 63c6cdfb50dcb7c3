#include "player/export/glb/cameras.h"

#include "player/export/glb/lights.h"
#include "player/export/glb/names.h"
#include "player/export/glb/placement.h"
#include "runtime/camera/authored.h"

enum lens_field {
    LENS_FOV = FACTORS, /* the factors of its placement come first */
    LENS_ASPECT,
    LENS_WIDTH,
    LENS_HEIGHT,
    LENS_NEAR,
    LENS_FAR,
    LENS_FIELDS
};

/* Where there is no far plane, an orthographic camera sees this many times its width. */
static const double DEPTH_IN_WIDTHS = 1000;

/* glTF's cameras have no scale, so that goes into the lens. */
static void remove_scale(struct lens *lens) {
    const mat4 *m = &lens->placement;
    vec3 x = mat4_direction(m, (vec3){1, 0, 0});
    vec3 y = mat4_direction(m, (vec3){0, 1, 0});
    vec3 z = mat4_direction(m, (vec3){0, 0, 1});
    double depth = vec3_length(z);
    double spread = lens->projection == PROJECT_PERSPECTIVE ? depth : 1;
    lens->left *= vec3_length(x) / spread;
    lens->right *= vec3_length(x) / spread;
    lens->bottom *= vec3_length(y) / spread;
    lens->top *= vec3_length(y) / spread;
    lens->near *= depth;
    lens->far *= depth;
    vec3 right = vec3_unit(vec3_cross(y, z));
    z = vec3_unit(z);
    lens->placement = mat4_from_axes(right, vec3_cross(z, right), z, mat4_origin(m));
}

/* Moves an orthographic lens to the middle of its rectangle, and back along its axis. */
static void recenter(struct lens *lens, double back) {
    vec3 middle = {(lens->left + lens->right) / 2, (lens->bottom + lens->top) / 2, back};
    mat4 move = mat4_translation(middle);
    lens->placement = mat4_mul(&lens->placement, &move);
    lens->left = -(lens->right -= middle.x);
    lens->bottom = -(lens->top -= middle.y);
}

/* The picture's depth range is fitted to each frame. This one is wider, and holds still. */
static struct lens view_lens(struct exporter *e) {
    struct lens lens = view_camera(e->view)->lens;
    double extent = fmt_settings_of(e->tables).extent;
    if (lens.projection == PROJECT_FLAT) {
        double back = extent * (e->layer_gap > 0 ? 0.05 : DEPTH_IN_WIDTHS / 10);
        recenter(&lens, back);
        lens.near = back / DEPTH_IN_WIDTHS;
        lens.far = 2 * back;
    } else if (lens.projection == PROJECT_ORTHOGRAPHIC) {
        struct lens written = authored_lens(e->pose, e->view->frames).lens;
        recenter(&lens, 0);
        lens.near = min_of(written.near, lens.near);
        lens.far = max_of(written.far, lens.far);
    }
    remove_scale(&lens);
    return lens;
}

/* The subject is a camera node, or NULL for the view. */
static struct lens lens_of(struct exporter *e, const struct fmt_node *node) {
    return node == NULL ? view_lens(e) : camera_node_lens(e->pose, node);
}

/* For the lens's own numbers, the index says whether it was written as a perspective. */
static vec4 sample_lens(struct exporter *e, const struct property *property) {
    const double least = 1e-30;
    struct lens lens = lens_of(e, property->subject);
    if (property->field < FACTORS) {
        struct affine placement = affine_of(&lens.placement);
        return decompose(&placement).factors[property->field];
    }
    e->lost[LOSS_HELD] |= (lens.projection == PROJECT_PERSPECTIVE) != property->index;
    double width = max_of(fabs(lens.left), fabs(lens.right));
    double height = max_of(fabs(lens.bottom), fabs(lens.top));
    double far = isfinite(lens.far) ? lens.far : 2 * (lens.near + DEPTH_IN_WIDTHS * width);
    e->lost[LOSS_OFF_CENTER] |= fabs(lens.left + lens.right) > 1e-6 * width ||
                                fabs(lens.bottom + lens.top) > 1e-6 * height ||
                                lens.left > lens.right || lens.bottom > lens.top;
    const double fields[LENS_FIELDS] = {[LENS_FOV] = min_of(2 * atan(height), 3.14),
                                        [LENS_ASPECT] = width / height,
                                        [LENS_WIDTH] = width,
                                        [LENS_HEIGHT] = height,
                                        [LENS_NEAR] = min_of(lens.near, FLT_MAX / 4),
                                        [LENS_FAR] = max_of(far, 1.001 * max_of(lens.near, least))};
    return (vec4){.x = max_of(fields[property->field], least)};
}

static uint32_t write_camera(struct exporter *e, const struct fmt_node *node, bool moves) {
    static const struct member {
        const char *path;
        uint8_t field;
    } members[2][4] = {{{"orthographic/xmag", LENS_WIDTH},
                        {"orthographic/ymag", LENS_HEIGHT},
                        {"orthographic/znear", LENS_NEAR},
                        {"orthographic/zfar", LENS_FAR}},
                       {{"perspective/yfov", LENS_FOV},
                        {"perspective/aspectRatio", LENS_ASPECT},
                        {"perspective/znear", LENS_NEAR},
                        {"perspective/zfar", LENS_FAR}}};
    struct lens lens = lens_of(e, node);
    bool is_perspective = lens.projection == PROJECT_PERSPECTIVE;
    const char *type = is_perspective ? "perspective" : "orthographic";
    struct list *json = json_begin(&e->asset, LIST_CAMERAS);
    json_put_name(json, node == NULL ? VIEW_NAME : e->tables->strings + node->name);
    json_put(json, "'type':'%s','%s':{", type, type);
    for (size_t i = 0; i < COUNT_OF(members[0]) - (is_perspective && isinf(lens.far)); i++) {
        const struct member *member = &members[is_perspective][i];
        put_property(e, json, member->path,
                     &(struct property){sample_lens, node, is_perspective, member->field,
                                        VALUE_NUMBERS, 1, .animated = moves});
    }
    json_put(json, "}");
    return json_end(json);
}

uint32_t camera_write_view(struct exporter *e) {
    bool moves = false;
    for (uint32_t i = 0; i < e->tables->nodes_count; i++) {
        moves |= e->tables->nodes[i].kind == FMT_CAMERA;
    }
    uint32_t camera = write_camera(e, NULL, moves);
    struct list *json = json_begin(&e->asset, LIST_NODES);
    json_put(json, "'name':'" VIEW_NAME "','camera':%u,", camera);
    light_put_headlight(e, json);
    struct placement placement = placement_start(e, json);
    placement.holds_still = name_is_twin(e, VIEW_NAME);
    place_property(&placement, FACTOR_ROTATION,
                   (struct property){sample_lens, NULL, 0, FACTOR_ROTATION, VALUE_QUATERNION,
                                     .animated = moves});
    place_property(&placement, FACTOR_TRANSLATION,
                   (struct property){sample_lens, NULL, 0, FACTOR_TRANSLATION, VALUE_NUMBERS,
                                     .animated = moves});
    return placement_end(&placement);
}

void camera_put(struct exporter *e, struct list *json, const struct fmt_node *node) {
    size_t index = (size_t)(node - e->tables->nodes);
    struct memo *memo = asset_memo(&e->asset, MEMO_CAMERA, &index, sizeof index);
    if (memo != NULL && memo->index == FMT_NONE) {
        memo->index = write_camera(e, node, fmt_is_animated(node->parameters));
    }
    if (memo != NULL) {
        json_put(json, "'camera':%u,", memo->index);
    }
}
