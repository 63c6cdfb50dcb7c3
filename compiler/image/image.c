#include "compiler/image/image.h"

#include "compiler/image/decoders.h"

#include <errno.h>
#include <string.h>

static bool starts_with(const struct image *image, const char *signature) {
    size_t size = strlen(signature);
    return image->size >= size && memcmp(image->bytes, signature, size) == 0;
}

bool is_jpeg(const struct image *image) {
    return starts_with(image, "\xFF\xD8");
}

static image_decoder *decoder_for(const struct image *image) {
    if (starts_with(image, "\x89PNG")) {
        return decode_png;
    }
    if (starts_with(image, "BM")) {
        return is_rle_bmp(image) ? decode_rle_bmp : decode_with_stb;
    }
    return is_jpeg(image) ? decode_with_stb : NULL;
}

static bool run_decoder(struct heap *heap, struct image *image, uint8_t *texels) {
    image_decoder *decode = decoder_for(image);
    if (decode == NULL) {
        return image_complain(image, "it is not a PNG, JPEG or BMP image");
    }
    errno = 0;
    bool sound = decode(image, texels);
    if (!sound && errno == ENOMEM) {
        heap_exhausted(heap);
    }
    return sound;
}

bool image_is_recognised(const struct image *image) {
    return decoder_for(image) != NULL;
}

bool image_measure(struct heap *heap, struct image *image) {
    return run_decoder(heap, image, NULL);
}

void *image_decode(struct heap *heap, struct image *image) {
    uint8_t *texels = heap_resize(heap, NULL, (size_t)image->width * image->height, IMAGE_CHANNELS);
    if (!run_decoder(heap, image, texels)) {
        heap_free(texels);
        return NULL;
    }
    return texels;
}
