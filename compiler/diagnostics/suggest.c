#include "compiler/diagnostics/suggest.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST = 64,
    FARTHEST = 3
};

struct suggestion suggestion_for(const char *word, size_t size) {
    size_t allowed = (size + 1) / 3;
    return (struct suggestion){word, size,
                               .distance = (allowed < FARTHEST ? allowed : FARTHEST) + 1};
}

static bool same(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours; letter case is free. It gives up
 * once the candidate cannot win. */
static size_t distance_to(struct suggestion *suggestion, const char *candidate, size_t size) {
    const char *word = suggestion->word;
    size_t rows[3][LONGEST + 1] = {{0}};
    for (size_t j = 0; j <= size; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= suggestion->size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        size_t nearest = row[0] = i;
        for (size_t j = 1; j <= size; j++) {
            row[j] = least(least(row[j - 1], above[j]) + 1,
                           above[j - 1] + !same(word[i - 1], candidate[j - 1]));
            if (i > 1 && j > 1 && same(word[i - 1], candidate[j - 2]) &&
                same(word[i - 2], candidate[j - 1])) {
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
            nearest = least(nearest, row[j]);
        }
        suggestion->effort += size;
        if (nearest >= suggestion->distance) {
            return nearest;
        }
    }
    return rows[suggestion->size % 3][size];
}

bool suggestion_offer(struct suggestion *suggestion, const char *candidate) {
    size_t size = strnlen(candidate, LONGEST + 1);
    suggestion->effort++;
    if (size > LONGEST || size >= suggestion->size + suggestion->distance ||
        suggestion->size >= size + suggestion->distance) {
        return false;
    }
    size_t distance = distance_to(suggestion, candidate, size);
    if (distance >= suggestion->distance) {
        return false;
    }
    suggestion->distance = distance;
    suggestion->best = candidate;
    return true;
}
