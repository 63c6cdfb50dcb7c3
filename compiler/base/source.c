#include "compiler/base/source.h"

#include "format/limits.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MILESTONE_BYTES = 1024,
    PIPE_BYTES = 1 << 16
};

static int read_all(struct heap *heap, struct source *source, int descriptor) {
    struct stat status;
    bool regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (regular && status.st_size > LIMIT_SOURCE_BYTES) {
        return EFBIG;
    }
    /* One byte more than is expected shows the end without growing. */
    size_t room = regular ? (size_t)status.st_size + 1 : PIPE_BYTES;
    source->text = heap_resize(heap, NULL, room + 1, 1);
    while (source->size <= LIMIT_SOURCE_BYTES) {
        if (source->size == room) {
            room = room < LIMIT_SOURCE_BYTES / 2 ? 2 * room : (size_t)LIMIT_SOURCE_BYTES + 1;
            source->text = heap_resize(heap, source->text, room + 1, 1);
        }
        ssize_t size = read(descriptor, source->text + source->size, room - source->size);
        if (size <= 0) {
            source->text[source->size] = '\0';
            return size == 0 ? 0 : errno;
        }
        source->size += (uint32_t)size;
    }
    return EFBIG;
}

/* Runs out of memory only after the file is closed. */
static int read_catching(struct heap *heap, struct source *source, int descriptor) {
    jmp_buf escape;
    jmp_buf *outer = heap->escape;
    heap->escape = &escape;
    if (setjmp(escape) != 0) {
        heap->escape = outer;
        return ENOMEM;
    }
    int error = read_all(heap, source, descriptor);
    heap->escape = outer;
    return error;
}

int source_read(struct heap *heap, struct source *source, int descriptor) {
    int error = read_catching(heap, source, descriptor);
    if (descriptor != STDIN_FILENO) {
        close(descriptor);
    }
    if (error == ENOMEM) {
        heap_exhausted(heap);
    }
    if (error != 0) {
        source_discard(source);
    }
    return error;
}

int source_copy(struct heap *heap, struct source *source, const void *bytes, size_t size) {
    if (size > LIMIT_SOURCE_BYTES) {
        return EFBIG;
    }
    source->text = heap_resize(heap, NULL, size + 1, 1);
    source->size = (uint32_t)size;
    memcpy(source->text, bytes, size);
    source->text[size] = '\0';
    return 0;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Without a byte order mark, wide text shows as a NUL in every other byte. */
static bool is_wide(const struct source *source) {
    const char *text = source->text;
    return starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF") ||
           (source->size >= 4 && (text[0] == 0) != (text[1] == 0) &&
            (text[0] == 0 ? text[2] : text[3]) == 0);
}

bool source_normalize(struct source *source) {
    if (is_wide(source)) {
        return false;
    }
    if (starts_with(source->text, "\xEF\xBB\xBF")) {
        source->size -= 3;
        memmove(source->text, source->text + 3, (size_t)source->size + 1);
    }
    if (memchr(source->text, '\n', source->size) == NULL) {
        for (uint32_t i = 0; i < source->size; i++) {
            if (source->text[i] == '\r') {
                source->text[i] = '\n';
            }
        }
    }
    return true;
}

void source_discard(struct source *source) {
    heap_free(source->text);
    heap_free(source->milestones.items);
    *source = (struct source){.name = source->name};
}

uint32_t source_line(struct source *source, uint32_t offset) {
    for (; source->counted_to > offset; source->counted_to--) {
        source->newlines -= source->text[source->counted_to - 1] == '\n';
    }
    const char *end = source->text + offset;
    const char *at = source->text + source->counted_to;
    for (; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++) {
        source->newlines++;
    }
    source->counted_to = offset;
    return source->newlines + 1;
}

static struct position advance(struct position position, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n') {
            position = (struct position){position.line + 1, 1};
        } else {
            position.column += (text[i] & 0xC0) != 0x80;
        }
    }
    return position;
}

struct position source_position(struct heap *heap, struct source *source, uint32_t offset) {
    size_t milestone = offset / MILESTONE_BYTES;
    if (source->milestones.count == 0) {
        HEAP_PUSH(heap, &source->milestones, (struct position){1, 1});
    }
    for (size_t last = source->milestones.count - 1; last < milestone; last++) {
        HEAP_PUSH(heap, &source->milestones,
                  advance(source->milestones.items[last], source->text + last * MILESTONE_BYTES,
                          MILESTONE_BYTES));
    }
    return advance(source->milestones.items[milestone], source->text + milestone * MILESTONE_BYTES,
                   offset % MILESTONE_BYTES);
}

/* The scanners' BLANK, and a line's end. */
static size_t blank_size(const char *text) {
    if (*text == ' ' || (*text >= '\t' && *text <= '\r') || *text == '\x1A') {
        return 1;
    }
    return starts_with(text, "\xC2\xA0") ? 2 : starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
}

uint32_t source_skip_blanks(const struct source *source, uint32_t offset) {
    for (;;) {
        const char *at = source->text + offset;
        if (*at == '#') {
            const char *end = memchr(at, '\n', source->size - offset);
            offset = end == NULL ? source->size : (uint32_t)(end - source->text);
        } else if (blank_size(at) > 0) {
            offset += (uint32_t)blank_size(at);
        } else {
            return offset;
        }
    }
}
