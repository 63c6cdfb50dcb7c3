/* The writer's memory, which lasts until it ends, and the tables that share equal things. */
#include "format/limits.h"
#include "player/complain.h"
#include "player/export/svg/writer.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

void svg_exhausted(struct svg *svg) {
    longjmp(svg->escape, (int)document_check(svg->document, SCENE_ERROR_MEMORY));
}

static _Noreturn void refuse(struct svg *svg, const char *what, int limit, const char *advice) {
    COMPLAIN("%s: its SVG would hold more than the limit of %d %s; %s",
             svg->document->options->input, limit, what, advice);
    longjmp(svg->escape, STATUS_BAD_INPUT);
}

void *svg_allocate(struct svg *svg, size_t count, size_t size) {
    void *block = ARRAY_RESERVE(&svg->blocks, 1) ? calloc(count + 1, size) : NULL;
    if (block == NULL) {
        svg_exhausted(svg);
    }
    return svg->blocks.items[svg->blocks.count++] = block;
}

double *svg_allocate_numbers(struct svg *svg, size_t count) {
    if (count > LIMIT_SVG_NUMBERS - svg->numbers_held) {
        refuse(svg, "sampled numbers", LIMIT_SVG_NUMBERS,
               "export fewer --frames, or at a lower --fps");
    }
    svg->numbers_held += count;
    return svg_allocate(svg, count, sizeof(double));
}

static void insert(struct svg *svg, const void *key, void **tree,
                   int (*compare)(const void *, const void *)) {
    if (tsearch(key, tree, compare) == NULL) {
        svg_exhausted(svg);
    }
}

static int compare_series(const void *left, const void *right) {
    const struct series *a = left;
    const struct series *b = right;
    return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
                              : memcmp(a->numbers, b->numbers, a->size);
}

const struct series *svg_intern_series(struct svg *svg, const double *numbers, size_t width) {
    struct series *wanted = svg->candidate;
    size_t size = width * sizeof *numbers;
    wanted->varies = memcmp(numbers, numbers + width, (svg->samples - 1) * size) != 0;
    wanted->size = wanted->varies ? svg->samples * size : size;
    memcpy(wanted->numbers, numbers, wanted->size);
    struct series **found = tfind(wanted, &svg->series_tree, compare_series);
    if (found != NULL) {
        return *found;
    }
    void *kept = svg_allocate_numbers(svg, (sizeof *wanted + wanted->size) / sizeof *numbers);
    insert(svg, memcpy(kept, wanted, sizeof *wanted + wanted->size), &svg->series_tree,
           compare_series);
    return kept;
}

static int compare_variants(const void *left, const void *right) {
    return memcmp(left, right, offsetof(struct variant, node));
}

void svg_allow_definitions(struct svg *svg, double count) {
    if (count > LIMIT_SVG_DEFINITIONS) {
        refuse(svg, "definitions", LIMIT_SVG_DEFINITIONS,
               "a group is defined again for each opacity, and each matrix round a facing text");
    }
}

size_t svg_intern_variant(struct svg *svg, struct variant variant) {
    struct variant **found = tfind(&variant, &svg->variant_tree, compare_variants);
    if (found != NULL) {
        return (*found)->id;
    }
    svg_allow_definitions(svg, (double)svg->variants.count + 1);
    struct variant *kept = svg_allocate(svg, 1, sizeof *kept);
    *kept = variant;
    kept->id = svg->variants.count;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!ARRAY_PUSH(&svg->variants, kept)) {
        svg_exhausted(svg);
    }
    insert(svg, kept, &svg->variant_tree, compare_variants);
    return kept->id;
}

static void keep(void *key) {
    (void)key;
}

void svg_free(struct svg *svg) {
    tdestroy(svg->series_tree, keep);
    tdestroy(svg->variant_tree, keep);
    for (size_t i = 0; i < svg->blocks.count; i++) {
        free(svg->blocks.items[i]);
    }
    free(svg->blocks.items);
    free(svg->variants.items);
    surfaces_free(&svg->surfaces);
}
