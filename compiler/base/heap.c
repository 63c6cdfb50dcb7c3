#include "compiler/base/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LARGE_BLOCK_BYTES = 3 << 20,
    STRIDE_BYTES = 1 << 17 /* by which a large array's pages are asked for */
};

struct heap_block {
    _Alignas(max_align_t) struct heap_block *next;
    struct heap_block **link; /* whatever points to this block */
};

void heap_exhausted(const struct heap *heap) {
    longjmp(*heap->escape, ESCAPE_OUT_OF_MEMORY);
}

static void advise(void *start, size_t size, int advice) {
    size_t before = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)start - before, before + size, advice);
}

void *heap_resize(struct heap *heap, void *block, size_t count, size_t item_size) {
    struct heap_block *old = block == NULL ? NULL : (struct heap_block *)block - 1;
    size_t size = 0;
    bool absurd = __builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 4;
    struct heap_block *moved = absurd ? NULL : realloc(old, sizeof *moved + size);
    if (moved == NULL) {
        heap_exhausted(heap);
    }
    /* Faults on small pages are a third of the time that a large model takes. The advice covers all
     * the block's pages, since a mapping that it splits could no longer be moved. */
    if (size >= LARGE_BLOCK_BYTES) {
        advise(moved, malloc_usable_size(moved), MADV_HUGEPAGE);
    }
    if (block == NULL) {
        *moved = (struct heap_block){heap->blocks, &heap->blocks};
    }
    *moved->link = moved;
    if (moved->next != NULL) {
        moved->next->link = &moved->next;
    }
    return moved + 1;
}

/* Asks together for small pages that are about to be written, which costs less than a fault on
 * each. */
static void populate(void *block, size_t size) {
    if (size >= STRIDE_BYTES && size < LARGE_BLOCK_BYTES) {
        advise(block, size, MADV_POPULATE_WRITE);
    }
}

void *heap_filled(struct heap *heap, size_t count, size_t item_size, int byte) {
    void *block = heap_resize(heap, NULL, count, item_size);
    populate(block, count * item_size);
    memset(block, byte, count * item_size);
    return block;
}

static size_t size_of_block(void *block) {
    return block == NULL
               ? 0
               : malloc_usable_size((struct heap_block *)block - 1) - sizeof(struct heap_block);
}

/* A large array is told of its block's room one stride at a time. That brings it back here to ask
 * for the stride's pages together, which costs less than a fault on each. */
void *heap_grow(struct heap *heap, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t roomy = *capacity + *capacity / 2 + 4;
    size_t stride = STRIDE_BYTES / item_size;
    if (wanted >= roomy || roomy - wanted <= stride) {
        *capacity = wanted > roomy ? wanted : roomy;
        items = heap_resize(heap, items, *capacity, item_size);
        populate(items, wanted * item_size);
        return items;
    }
    *capacity = wanted + stride;
    if (size_of_block(items) < *capacity * item_size) {
        items = heap_resize(heap, items, roomy, item_size);
    }
    advise((char *)items + wanted * item_size, stride * item_size, MADV_POPULATE_WRITE);
    return items;
}

char *heap_vformat(struct heap *heap, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = heap_resize(heap, NULL, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *heap_format(struct heap *heap, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = heap_vformat(heap, format, arguments);
    va_end(arguments);
    return text;
}

void heap_free(void *block) {
    if (block == NULL) {
        return;
    }
    struct heap_block *header = (struct heap_block *)block - 1;
    *header->link = header->next;
    if (header->next != NULL) {
        header->next->link = header->link;
    }
    free(header);
}

void heap_release(struct heap *heap) {
    while (heap->blocks != NULL) {
        struct heap_block *first = heap->blocks;
        heap->blocks = first->next;
        free(first);
    }
}
