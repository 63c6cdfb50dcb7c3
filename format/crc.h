/* The CRC-32 of zlib, several times as fast: it is most of the work of opening a file. */
#ifndef FORMAT_CRC_H
#define FORMAT_CRC_H

#include <stddef.h>
#include <stdint.h>

/* Carries on from `crc`, which is 0 at first. */
uint32_t fmt_crc(uint32_t crc, const void *bytes, size_t size);

#endif
