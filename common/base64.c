#include "common/base64.h"

#include <stdint.h>

void base64_write(FILE *stream, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *at = bytes;
    for (size_t done = 0; done < size; done += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (done + i < size ? at[done + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            putc_unlocked(done + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', stream);
        }
    }
}
