#include "runtime/pose/edits.h"

#include <stdlib.h>
#include <string.h>

enum {
    JIGGLE_DEGREES = 45
};

void edits_free(struct edits *edits) {
    for (size_t i = 0; i < edits->list.count; i++) {
        free(edits->list.items[i].jiggles.items);
    }
    for (size_t i = 0; i < edits->orphans.count; i++) {
        free(edits->orphans.items[i].name);
    }
    free(edits->list.items);
    free(edits->orphans.items);
    free(edits->slots);
    name_index_free(&edits->names);
}

bool edits_prepare(struct edits *edits) {
    if (edits->slots == NULL &&
        (edits->names.tables != NULL || name_index_init(&edits->names, edits->tables))) {
        size_t elements = (size_t)edits->tables->nodes_count + edits->tables->instances_count;
        edits->slots = calloc(elements, sizeof *edits->slots);
    }
    return edits->slots != NULL;
}

/* The element's edit, about to change; NULL when memory runs out. */
static struct edit *touch(struct edits *edits, element_id element) {
    if (!edits_prepare(edits)) {
        return NULL;
    }
    element = edits->names.firsts[element];
    if (edits->slots[element] == 0) {
        if (!ARRAY_PUSH(&edits->list, (struct edit){.element = element})) {
            return NULL;
        }
        edits->slots[element] = (uint32_t)edits->list.count;
    }
    edits->changed = true;
    return &edits->list.items[edits->slots[element] - 1];
}

bool edits_hide(struct edits *edits, element_id element, bool hidden) {
    struct edit *edit = touch(edits, element);
    if (edit != NULL) {
        edit->hidden = hidden;
    }
    return edit != NULL;
}

bool edits_transform(struct edits *edits, element_id element,
                     const struct fmt_transformation *transformation) {
    struct edit *edit = touch(edits, element);
    if (edit != NULL) {
        edit->transformed = true;
        edit->transformation = *transformation;
    }
    return edit != NULL;
}

void edits_revert(struct edits *edits, element_id element) {
    if (edits_find(edits, element) != NULL) {
        touch(edits, element)->transformed = false;
    }
}

bool edits_jiggle(struct edits *edits, element_id element, enum jiggle_clock clock, double start) {
    struct edit *edit = touch(edits, element);
    if (edit == NULL || !ARRAY_RESERVE(&edit->jiggles, 1)) {
        return false;
    }
    struct jiggle *jiggles = edit->jiggles.items;
    size_t place = edit->jiggles.count;
    while (place > 0 && jiggles[place - 1].start > start) {
        place--;
    }
    if (place == 0 || jiggles[place - 1].start != start || jiggles[place - 1].clock != clock) {
        memmove(jiggles + place + 1, jiggles + place,
                (edit->jiggles.count++ - place) * sizeof *jiggles);
        jiggles[place] = (struct jiggle){clock, start};
    }
    return true;
}

static bool repeat_edit(struct edits *edits, element_id element, const struct edit *old) {
    edits_revert(edits, element);
    bool done = edits_hide(edits, element, old->hidden) &&
                (!old->transformed || edits_transform(edits, element, &old->transformation));
    for (size_t i = 0; i < old->jiggles.count && done; i++) {
        done =
            edits_jiggle(edits, element, old->jiggles.items[i].clock, old->jiggles.items[i].start);
    }
    return done;
}

static bool keep_orphan(struct edits *edits, const char *name, const struct edit *edit) {
    struct orphaned_edit orphan = {strdup(name),
                                   {.element = FMT_NONE,
                                    .hidden = edit->hidden,
                                    .transformed = edit->transformed,
                                    .transformation = edit->transformation}};
    if (orphan.name == NULL || !ARRAY_PUSH(&edits->orphans, orphan)) {
        free(orphan.name);
        return false;
    }
    return true;
}

/* Repeats an edit on whatever has its element's full name, or else keeps it as an orphan. */
static bool carry(struct edits *edits, const char *name, const struct edit *edit) {
    element_list found = {0};
    bool done = elements_find_full_name(&edits->names, name, &found) &&
                (found.count > 0 || keep_orphan(edits, name, edit));
    for (size_t i = 0; i < found.count && done; i++) {
        done = repeat_edit(edits, found.items[i], edit);
    }
    free(found.items);
    return done;
}

bool edits_carry_over(struct edits *edits, const struct edits *old) {
    memcpy(edits->now, old->now, sizeof edits->now);
    bool done = (old->list.count == 0 && old->orphans.count == 0) || edits_prepare(edits);
    for (size_t i = 0; i < old->orphans.count && done; i++) {
        done = carry(edits, old->orphans.items[i].name, &old->orphans.items[i].edit);
    }
    for (size_t i = 0; i < old->list.count && done; i++) {
        char *name = element_full_name(&old->names, old->list.items[i].element);
        done = name != NULL && carry(edits, name, &old->list.items[i]);
        free(name);
    }
    return done;
}

struct fmt_transformation edits_transformation(const struct edits *edits, element_id element) {
    const struct fmt_tables *tables = edits->tables;
    const struct edit *edit = edits_find(edits, element);
    if (edit != NULL && edit->transformed) {
        return edit->transformation;
    }
    if (element < tables->nodes_count && tables->nodes[element].transformation != FMT_NONE) {
        return tables->transformations[tables->nodes[element].transformation];
    }
    return (struct fmt_transformation){.kind = FMT_IDENTITY};
}

/* How long ago the jiggle that is under way began, or JIGGLE_SECONDS if none is. */
static double jiggle_age(const struct edits *edits, const struct edit *edit,
                         enum jiggle_clock clock) {
    const double rounding = 1e-9; /* of frames into seconds */
    double start = -INFINITY;
    for (size_t i = 0; edit != NULL && i < edit->jiggles.count; i++) {
        const struct jiggle *jiggle = &edit->jiggles.items[i];
        if (jiggle->clock == clock && jiggle->start <= edits->now[clock] &&
            jiggle->start - start >= JIGGLE_SECONDS - rounding) {
            start = jiggle->start;
        }
    }
    return min_of(edits->now[clock] - start, JIGGLE_SECONDS);
}

double edits_jiggle_angle(const struct edits *edits, element_id element) {
    double degrees = 0;
    for (enum jiggle_clock clock = 0; clock < JIGGLE_CLOCKS; clock++) {
        double age = jiggle_age(edits, edits_find(edits, element), clock);
        degrees += JIGGLE_DEGREES * (1 - age / JIGGLE_SECONDS) * sin(2 * MATH_PI * age);
    }
    return degrees;
}

bool edits_is_jiggling(const struct edits *edits, element_id element, enum jiggle_clock clock) {
    if (element != FMT_NONE) {
        return jiggle_age(edits, edits_find(edits, element), clock) < JIGGLE_SECONDS;
    }
    for (size_t i = 0; i < edits->list.count; i++) {
        if (jiggle_age(edits, &edits->list.items[i], clock) < JIGGLE_SECONDS) {
            return true;
        }
    }
    return false;
}

static bool are_equal(const struct edit *a, const struct edit *b) {
    const double *arguments = a->transformation.arguments;
    bool equal = a->hidden == b->hidden && a->transformed == b->transformed &&
                 a->transformation.kind == b->transformation.kind &&
                 a->jiggles.count == b->jiggles.count;
    for (size_t i = 0; i < COUNT_OF(a->transformation.arguments); i++) {
        equal &= arguments[i] == b->transformation.arguments[i];
    }
    for (size_t i = 0; equal && i < a->jiggles.count; i++) {
        equal = a->jiggles.items[i].start == b->jiggles.items[i].start;
    }
    return equal;
}

/* An element never leaves the list. What has not changed is left alone, and outdates nothing. */
bool edits_copy(struct edits *copy, const struct edits *original) {
    memcpy(copy->now, original->now, sizeof copy->now);
    for (size_t i = 0; i < original->list.count; i++) {
        const struct edit *from = &original->list.items[i];
        if (i < copy->list.count && are_equal(&copy->list.items[i], from)) {
            continue;
        }
        struct edit *to = touch(copy, from->element);
        if (to == NULL || !ARRAY_COPY(&to->jiggles, &from->jiggles)) {
            return false;
        }
        to->hidden = from->hidden;
        to->transformed = from->transformed;
        to->transformation = from->transformation;
    }
    return true;
}
