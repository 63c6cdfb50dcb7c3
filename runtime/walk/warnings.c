#include "runtime/walk/warnings.h"

void warnings_raise(struct warnings *warnings, enum warning_kind kind, scene_place place,
                    double t) {
    if (warnings != NULL && !warnings->first[kind].raised) {
        warnings->first[kind] = (struct warning){true, place, t};
    }
}

bool check_placement(const struct pose *pose, const struct walk_frame *frame,
                     struct warnings *warnings) {
    struct box image;
    bool finite = mat4_is_finite(&frame->world);
    frame = walk_leaf(frame);
    if (finite && (!frame->projective || box_is_empty(&frame->state->box) ||
                   box_transform(&frame->state->box, &frame->world, &image))) {
        return true;
    }
    warnings_raise(warnings, finite ? WARNING_BEHIND_HORIZON : WARNING_NOT_FINITE,
                   walk_place(pose->tables, frame), pose->t);
    return false;
}

const char *warning_text(enum warning_kind kind) {
    static const char *const texts[WARNING_KINDS] = {
        [WARNING_NOT_FINITE] =
            "a value is not finite or an axis is zero, so its instance is left out",
        [WARNING_BEHIND_HORIZON] =
            "a matrix gives w <= 0 at a corner of this shape, so it is left out",
        [WARNING_SINGULAR_CAMERA] = "the camera is singular, so the default view is used",
    };
    return texts[kind];
}
