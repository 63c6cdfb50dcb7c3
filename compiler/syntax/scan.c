#include "compiler/syntax/scan.h"

#include <string.h>

int scan_fill(struct scan *scan, char *buffer, size_t room) {
    size_t size = room < span_size(scan->unread) ? room : span_size(scan->unread);
    memcpy(buffer, span_text(scan->unread), size);
    scan->unread.start += (uint32_t)size;
    /* flex rescans its token at each NUL, which would make a run of them quadratic. No rule tells
     * one control character from another. */
    for (char *at = memchr(buffer, '\0', size); at != NULL && at < buffer + size; at++) {
        if (*at == '\0') {
            *at = '\1';
        }
    }
    return (int)size;
}
