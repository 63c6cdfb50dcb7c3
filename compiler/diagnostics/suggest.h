/* "Did you mean": the nearest of some candidates to a word that matched none. */
#ifndef COMPILER_DIAGNOSTICS_SUGGEST_H
#define COMPILER_DIAGNOSTICS_SUGGEST_H

#include <stdbool.h>
#include <stddef.h>

struct suggestion {
    const char *word;
    size_t size;
    size_t distance;  /* that a candidate must beat */
    const char *best; /* NULL while nothing is near enough */
    size_t effort;    /* steps taken, for a caller that has a budget */
};

struct suggestion suggestion_for(const char *word, size_t size);

/* True if the candidate, which is not copied, is the best so far. */
bool suggestion_offer(struct suggestion *suggestion, const char *candidate);

#endif
