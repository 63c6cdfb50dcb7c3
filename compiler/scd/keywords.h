/* The words that may follow '(' in SCD, and where each may stand. */
#ifndef COMPILER_SCD_KEYWORDS_H
#define COMPILER_SCD_KEYWORDS_H

#include "compiler/base/source.h"
#include "compiler/diagnostics/suggest.h"
#include "compiler/syntax/kinds.h"

/* What a bracket stands in. These are bits, so that a set of places is one number. */
enum scd_place {
    SCD_FILE = 1 << 0,
    SCD_GROUP = 1 << 1,
    SCD_INSTANCE = 1 << 2,
    SCD_INCLUDE = 1 << 3,
    SCD_SPHERE = 1 << 4,
    SCD_LIGHT = 1 << 5,
    SCD_CAMERA = 1 << 6,
    SCD_MATERIAL = 1 << 7,
    SCD_SCENE = 1 << 8,
    SCD_RECT = 1 << 9,
    SCD_CIRCLE = 1 << 10,
    SCD_POLYGON = 1 << 11,
    SCD_LINE = 1 << 12,
    SCD_TEXT = 1 << 13,
    SCD_IMAGE = 1 << 14,
    SCD_BOX = 1 << 15,
    SCD_CYLINDER = 1 << 16,
    SCD_TORUS = 1 << 17,
    SCD_PATCH = 1 << 18,
    SCD_PAST_ELSE = 1 << 19,
    SCD_PARAMETERS = 1 << 20, /* in this and the next two, a bracket starts with any name */
    SCD_ARGUMENTS = 1 << 21,
    SCD_LET_HEAD = 1 << 22,

    /* These may come on top of a place above. */
    SCD_POINTS = 1 << 23,
    SCD_IF = 1 << 24,
    SCD_IF_OF_POINTS = 1 << 25,
    SCD_GROUP_HEAD = 1 << 26,    /* before any other bracket */
    SCD_INSTANCE_HEAD = 1 << 27, /* where its child belongs */

    SCD_GENERATED_SHAPES = 2 * SCD_PATCH - SCD_RECT,
    SCD_OF_NAMES = SCD_PARAMETERS | SCD_ARGUMENTS | SCD_LET_HEAD,
    SCD_HEADS = SCD_LET_HEAD | SCD_GROUP_HEAD | SCD_INSTANCE_HEAD,
    SCD_ANYWHERE = (2 * SCD_INSTANCE_HEAD - 1) & ~SCD_OF_NAMES
};

struct scd_keyword {
    const char *word;
    int token;
    unsigned places;
    enum syntax_kind kind;
    uint8_t words;    /* that come before any bracket in it */
    unsigned holds;   /* the place that it is to the brackets in it, or 0 if it takes none */
    bool is_addition; /* to the course's language, so a course file may mean something else by it */
    const char *form; /* to show after a mistake, or NULL */
};

/* The keyword that a word is in one of `places`, or NULL. */
const struct scd_keyword *scd_find_keyword(struct span word, unsigned places);

/* Every keyword in turn, from 0, and then NULL. */
const struct scd_keyword *scd_keyword_at(size_t index);

void scd_offer_keywords(struct suggestion *suggestion, unsigned place);

/* "a, b or c" */
const char *scd_list_keywords(struct heap *heap, unsigned place);

/* "in a group", for the first of `places`. */
const char *scd_place_phrase(unsigned places);

#endif
