#include "compiler/syntax/scan.h"

#include <string.h>

enum {
    FIRST_FILL = 128
};

/* Fills start small and double, so that a scan that is soon given up has copied little. */
int scan_fill(struct scan *scan, char *buffer, size_t room) {
    room = room < FIRST_FILL + scan->given ? room : FIRST_FILL + scan->given;
    size_t size = room < span_size(scan->unread) ? room : span_size(scan->unread);
    memcpy(buffer, span_text(scan->unread), size);
    scan->unread.start += (uint32_t)size;
    scan->given += size;
    /* flex rescans its token at each NUL, which would make a run of them quadratic. No rule tells
     * one control character from another. */
    for (char *at = memchr(buffer, '\0', size); at != NULL && at < buffer + size; at++) {
        if (*at == '\0') {
            *at = '\1';
        }
    }
    return (int)size;
}
