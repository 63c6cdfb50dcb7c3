/* What the user has done to a scene's elements: hidden, edited or jiggled them. An edit acts
 * wherever its element is used, in every form, from the next evaluation on. */
#ifndef RUNTIME_POSE_EDITS_H
#define RUNTIME_POSE_EDITS_H

#include "runtime/math/matrix.h"
#include "runtime/pose/elements.h"

enum {
    FRAMES_PER_SECOND = 30,
    JIGGLE_SECONDS = 3
};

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
struct orphaned_edit {
    char *name;
    struct edit edit; /* with no element, and no jiggles */
};

struct edits {
    const struct fmt_tables *tables;
    ARRAY(struct edit) list;
    ARRAY(struct orphaned_edit) orphans;
    struct name_index names; /* this and the next: after edits_prepare */
    uint32_t *slots; /* for each element that stands for others, 1 + its index in the list, or 0 */
    double now[JIGGLE_CLOCKS]; /* seconds; the wall clock is the window's to set */
    bool changed;              /* since the last evaluation */
};

void edits_free(struct edits *edits);

/* Indexes the names, if that is not yet done; the first edit does it too. False when memory runs
 * out. */
bool edits_prepare(struct edits *edits);

/* These are false when memory runs out. A jiggle that starts during another is ignored. */
bool edits_hide(struct edits *edits, element_id element, bool hidden);
bool edits_transform(struct edits *edits, element_id element,
                     const struct fmt_transformation *transformation);
bool edits_jiggle(struct edits *edits, element_id element, enum jiggle_clock clock, double start);

/* Undoes edits_transform. */
void edits_revert(struct edits *edits, element_id element);

/* Repeats in `edits` those of `old`, which belong to another file, going by names. They replace
 * what `edits` has for the same elements. */
bool edits_carry_over(struct edits *edits, const struct edits *old);

/* Brings a copy of the same file's edits up to date. False when memory runs out. */
bool edits_copy(struct edits *copy, const struct edits *original);

/* NULL for an element that was never edited. */
static inline const struct edit *edits_find(const struct edits *edits, element_id element) {
    uint32_t place = edits->slots == NULL ? 0 : edits->slots[edits->names.firsts[element]];
    return place == 0 ? NULL : &edits->list.items[place - 1];
}

static inline bool edits_is_hidden(const struct edits *edits, element_id element) {
    const struct edit *edit = edits_find(edits, element);
    return edit != NULL && edit->hidden;
}

/* Whether an instance is hidden, or else the node that it places. */
static inline bool edits_hides_instance(const struct edits *edits, uint32_t instance) {
    return edits_is_hidden(edits, edits->tables->nodes_count + instance) ||
           edits_is_hidden(edits, edits->tables->instances[instance].child);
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
