/* What a frame left out or replaced. */
#ifndef RUNTIME_WALK_WARNINGS_H
#define RUNTIME_WALK_WARNINGS_H

#include "runtime/walk/walk.h"

enum warning_kind {
    WARNING_NOT_FINITE,      /* an expression, or a matrix, stopped being finite */
    WARNING_BEHIND_HORIZON,  /* a leaf has w ≤ 0 at a corner of its box */
    WARNING_SINGULAR_CAMERA, /* the default view stands in for it */
    WARNING_KINDS
};

struct warning {
    bool raised;
    scene_place place;
    double t;
};

/* Zeroed, it has none. */
struct warnings {
    struct warning first[WARNING_KINDS];
};

/* Notes a warning, unless there is one of its kind already, or `warnings` is NULL. */
void warnings_raise(struct warnings *warnings, enum warning_kind kind, scene_place place, double t);

/* Whether a leaf, or a box, can be shown where its matrix puts it. If not, it raises a warning. */
bool check_placement(const struct pose *pose, const struct walk_frame *frame,
                     struct warnings *warnings);

/* A phrase for a warning, to follow "file:line: warning: ". */
const char *warning_text(enum warning_kind kind);

#endif
