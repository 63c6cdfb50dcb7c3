/* The memory of one compilation. Every block is released with its heap, and an allocation that
 * fails jumps to the heap's escape, so no caller checks a result or cleans up after a failure. */
#ifndef COMPILER_BASE_HEAP_H
#define COMPILER_BASE_HEAP_H

#include "common/array.h"

#include <setjmp.h>
#include <stdarg.h>

enum escape_reason {
    ESCAPE_OUT_OF_MEMORY = 1,
    ESCAPE_TOO_MANY_ERRORS
};

struct heap {
    struct heap_block *blocks;
    jmp_buf *escape;
};

_Noreturn void heap_exhausted(const struct heap *heap);

/* As reallocarray; `block` may be NULL. */
__attribute__((returns_nonnull)) void *heap_resize(struct heap *heap, void *block, size_t count,
                                                   size_t item_size);

/* A new block whose every byte is `byte`. */
__attribute__((returns_nonnull)) void *heap_filled(struct heap *heap, size_t count,
                                                   size_t item_size, int byte);

__attribute__((format(printf, 2, 3))) char *heap_format(struct heap *heap, const char *format, ...);
__attribute__((format(printf, 2, 0))) char *heap_vformat(struct heap *heap, const char *format,
                                                         va_list arguments);

/* Gives one block, or NULL, back early. */
void heap_free(void *block);

void heap_release(struct heap *heap);

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers */
#define HEAP_ITEM_SIZE(array) (sizeof *(array)->items)

/* An ARRAY that lives in a heap is changed with these macros alone. */
#define HEAP_RESERVE(heap, array, extra)                                               \
    ((array)->capacity - (array)->count >= (extra)                                     \
         ? (void)0                                                                     \
         : (void)((array)->items = heap_grow(heap, (array)->items, &(array)->capacity, \
                                             (array)->count + (extra), HEAP_ITEM_SIZE(array))))

#define HEAP_PUSH(heap, array, ...)                                                \
    (HEAP_RESERVE(heap, array, 1), (array)->items[(array)->count] = (__VA_ARGS__), \
     (void)++(array)->count)

/* Adds `extra` unset items, and gives the first. `extra` must not depend on the array. */
#define HEAP_EXTEND(heap, array, extra)                                         \
    (HEAP_RESERVE(heap, array, (size_t)(extra) + 1), (array)->count += (extra), \
     (array)->items + (array)->count - (extra))

#define HEAP_DISCARD(array) \
    (heap_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

__attribute__((returns_nonnull)) void *heap_grow(struct heap *heap, void *items, size_t *capacity,
                                                 size_t wanted, size_t item_size);

#endif
