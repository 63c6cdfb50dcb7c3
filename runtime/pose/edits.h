/* What the user has done to a scene's elements: hidden, edited or jiggled them. An edit acts
 * wherever its element is used, from the next evaluation on. */
#ifndef RUNTIME_POSE_EDITS_H
#define RUNTIME_POSE_EDITS_H

#include "common/array.h"
#include "format/tables.h"
#include "runtime/math/matrix.h"

enum {
    FRAMES_PER_SECOND = 30,
    JIGGLE_SECONDS = 3
};

/* An element is a node, or an instance that is more than a mention. Nodes are numbered first. */
typedef uint32_t element_id;

/* The element that an instance's step in a path names. */
static inline element_id element_of_instance(const struct fmt_tables *tables, uint32_t instance) {
    const struct fmt_instance *record = &tables->instances[instance];
    return record->flags & FMT_INSTANCE_MENTION ? record->child : tables->nodes_count + instance;
}

const char *element_name(const struct fmt_tables *tables, element_id element);

/* Finds a node by its name, an instance as "group/instance", or a path's last step. Failing
 * those, it finds the only instance of that name. FMT_NONE if there is no such element. */
element_id element_find(const struct fmt_tables *tables, const char *name);

/* Gives up to two different elements whose instances have this name, and says how many. */
size_t element_namesakes(const struct fmt_tables *tables, const char *name, element_id found[2]);

/* A name that element_find takes, for the caller to free. NULL when memory runs out. */
char *element_full_name(const struct fmt_tables *tables, element_id element);

/* The element of `to` that has the same names as `element` has in `from`, or FMT_NONE. */
element_id element_counterpart(const struct fmt_tables *from, element_id element,
                               const struct fmt_tables *to);

/* A jiggle from the command line runs by the frame number, and a clicked one by the wall clock. */
enum jiggle_clock {
    JIGGLE_BY_FRAME,
    JIGGLE_BY_WALL,
    JIGGLE_CLOCKS
};

struct jiggle {
    enum jiggle_clock clock;
    double start; /* in seconds */
};

struct edit {
    element_id element;
    bool hidden;
    bool transformed;
    struct fmt_transformation transformation;
    ARRAY(struct jiggle) jiggles; /* in order of their starts */
};

/* An edit whose element a reload took away. It waits for a later one to bring it back. */
struct stray_edit {
    char *name;
    struct edit edit; /* with no element, and no jiggles */
};

struct edits {
    const struct fmt_tables *tables;
    ARRAY(struct edit) list;
    ARRAY(struct stray_edit) strays;
    uint32_t *places; /* for each element, 1 + its index in the list, or 0; NULL until needed */
    double now[JIGGLE_CLOCKS]; /* seconds; the wall clock is the window's to set */
    bool changed;              /* since the last evaluation */
};

void edits_free(struct edits *edits);

/* These are false when memory runs out. A jiggle that starts during another is ignored. */
bool edits_hide(struct edits *edits, element_id element, bool hidden);
bool edits_transform(struct edits *edits, element_id element,
                     const struct fmt_transformation *transformation);
bool edits_jiggle(struct edits *edits, element_id element, enum jiggle_clock clock, double start);

/* Undoes edits_transform. */
void edits_revert(struct edits *edits, element_id element);

/* Repeats in `edits` those of `old`, which belong to another file, going by names. */
bool edits_carry_over(struct edits *edits, const struct edits *old);

/* NULL for an element that was never edited. */
static inline const struct edit *edits_find(const struct edits *edits, element_id element) {
    uint32_t place = edits->places == NULL ? 0 : edits->places[element];
    return place == 0 ? NULL : &edits->list.items[place - 1];
}

static inline bool edits_is_hidden(const struct edits *edits, element_id element) {
    const struct edit *edit = edits_find(edits, element);
    return edit != NULL && edit->hidden;
}

static inline bool edits_is_transformed(const struct edits *edits, element_id element) {
    const struct edit *edit = edits_find(edits, element);
    return edit != NULL && edit->transformed;
}

/* What an edit dialog shows: the user's transformation, else the element's own, else identity. */
struct fmt_transformation edits_transformation(const struct edits *edits, element_id element);

/* The turn about its own z axis that jiggling gives the element now, in degrees. */
double edits_jiggle_angle(const struct edits *edits, element_id element);

/* Whether a jiggle on that clock is under way now: on `element`, or on any if it is FMT_NONE. */
bool edits_is_jiggling(const struct edits *edits, element_id element, enum jiggle_clock clock);

#endif
