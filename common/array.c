#include "common/array.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size) {
    if (extra > SIZE_MAX / 2 - count) {
        errno = ENOMEM;
        return false;
    }
    size_t roomy = *capacity < 8 ? 16 : *capacity + *capacity / 2;
    size_t wanted = count + extra > roomy ? count + extra : roomy;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = reallocarray(block, wanted, item_size);
    if (block == NULL) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = wanted;
    return true;
}
