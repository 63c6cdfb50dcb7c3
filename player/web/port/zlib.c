/* The two functions of zlib's that reading a scene needs. Emscripten would download zlib itself. */
#include <stb/stb_image.h>
#include <zlib.h>

uLong crc32_z(uLong adler, const Bytef *buf, z_size_t len) {
    static const uLong POLYNOMIAL = 0xEDB88320;
    uLong table[256];
    for (uLong byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) {
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * POLYNOMIAL;
        }
    }
    uLong crc = adler ^ 0xFFFFFFFF;
    for (z_size_t i = 0; i < len; i++) {
        crc = crc >> 8 ^ table[(crc ^ buf[i]) & 0xFF];
    }
    return crc ^ 0xFFFFFFFF;
}

int uncompress(Bytef *dest, uLongf *destLen, const Bytef *source, uLong sourceLen) {
    int size =
        stbi_zlib_decode_buffer((char *)dest, (int)*destLen, (const char *)source, (int)sourceLen);
    *destLen = size < 0 ? 0 : (uLongf)size;
    return size < 0 ? Z_DATA_ERROR : Z_OK;
}
