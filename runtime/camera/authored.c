#include "runtime/camera/authored.h"

static struct lens lookat_lens(const struct fmt_scene *scene) {
    struct lens lens = lens_centered(PROJECT_PERSPECTIVE, tan(scene->fovy / 2 * MATH_DEGREE));
    lens.placement =
        camera_look_at(vec3_from_doubles(scene->eye), vec3_from_doubles(scene->target));
    lens.near = scene->near;
    lens.far = scene->far;
    lens.keeps_rectangle = false;
    return lens;
}

static const struct walk_frame *find_last_camera(const struct pose *pose,
                                                 struct walk_frame *frames) {
    struct walk walk = walk_start(pose, frames, WALK_ALL);
    walk_descend(&walk, fmt_root_instance(pose->tables));
    while (walk.at->node->kind == FMT_GROUP) {
        walk_descend(&walk, walk.at->state->camera_instance);
    }
    return walk.at;
}

struct lens camera_node_lens(const struct pose *pose, const struct fmt_node *node) {
    double scratch[FMT_CAMERA_PARAMETERS];
    const double *values = pose_tuple(pose, node->parameters, COUNT_OF(scratch), scratch);
    bool perspective = values[FMT_CAMERA_PERSPECTIVE] != 0;
    double near = fabs(values[FMT_CAMERA_NEAR]);
    double distance = perspective ? near : 1;
    return (struct lens){
        .placement = mat4_identity(),
        .projection = perspective ? PROJECT_PERSPECTIVE : PROJECT_ORTHOGRAPHIC,
        .left = values[FMT_CAMERA_LEFT] / distance,
        .right = values[FMT_CAMERA_RIGHT] / distance,
        .bottom = values[FMT_CAMERA_BOTTOM] / distance,
        .top = values[FMT_CAMERA_TOP] / distance,
        .near = near,
        .far = values[FMT_CAMERA_FAR] == 0 ? INFINITY : fabs(values[FMT_CAMERA_FAR]),
    };
}

static bool is_usable(const struct lens *lens) {
    mat4 inverse;
    return mat4_invert_affine(&lens->placement, &inverse) && isnormal(lens_aspect(lens)) &&
           lens->near < lens->far && (lens->near > 0 || lens->projection != PROJECT_PERSPECTIVE);
}

struct authored_lens authored_lens(const struct pose *pose, struct walk_frame *frames) {
    const struct fmt_scene *scene = pose->tables->scene;
    struct authored_lens found = {.state = LENS_GIVEN};
    bool finite = true;
    if (scene->flags & FMT_SCENE_FLAT) {
        found.lens = lens_centered(PROJECT_FLAT, fmt_settings_of(pose->tables).extent);
    } else if (scene->flags & FMT_SCENE_LOOKAT) {
        found.lens = lookat_lens(scene);
    } else if (pose_root(pose)->traits.has_camera) {
        const struct walk_frame *frame = find_last_camera(pose, frames);
        found.lens = camera_node_lens(pose, frame->node);
        found.lens.placement = frame->world;
        found.lens.placement.row[3] = (vec4){0, 0, 0, 1};
        found.place = walk_place(pose->tables, frame);
        finite = frame->state->traits.finite;
    } else {
        return (struct authored_lens){.state = LENS_ABSENT};
    }
    found.state = finite && is_usable(&found.lens) ? LENS_GIVEN : LENS_SINGULAR;
    return found;
}
