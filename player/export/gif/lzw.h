/* GIF's form of Lempel-Ziv-Welch compression. */
#ifndef PLAYER_EXPORT_GIF_LZW_H
#define PLAYER_EXPORT_GIF_LZW_H

#include "player/export/image/picture.h"

/* Replaces `codes` with those of at least one symbol, each of `symbol_bits` bits, from 2 to 8. A
 * run of the `common` symbol takes a step for each code, and not for each symbol; the codes are the
 * same whichever it is. False when memory runs out. */
bool lzw_compress(byte_array *codes, const uint8_t *symbols, size_t count, unsigned symbol_bits,
                  uint8_t common);

#endif
