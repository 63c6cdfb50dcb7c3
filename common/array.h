/* Growing arrays. A zeroed one is empty, and free(array.items) releases it. */
#ifndef COMMON_ARRAY_H
#define COMMON_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses */
#define ARRAY(type)      \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes room for `extra` more items. When memory runs out it is false, and the array unchanged. */
#define ARRAY_RESERVE(array, extra)                                           \
    ((array)->capacity - (array)->count >= (extra) ||                         \
     array_grow(&(array)->items, &(array)->capacity, (array)->count, (extra), \
                sizeof *(array)->items))

/* Appends one item. When memory runs out it is false, and the array unchanged. */
#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, 1) && ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

/* Replaces the items with those of another array of its type. False when memory runs out. */
#define ARRAY_COPY(array, other)                    \
    ((array)->count = 0,                            \
     ARRAY_RESERVE(array, (other)->count) &&        \
         (((array)->count = (other)->count) == 0 || \
          memcpy((array)->items, (other)->items, (other)->count * sizeof *(other)->items)))

/* The macros' slow path. `items` is the address of the array's pointer. */
bool array_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size);

#endif
