/* JPEG and uncompressed BMP, by stb_image. */
#include "compiler/image/decoders.h"

#include <stb/stb_image.h>
#include <stdlib.h>
#include <string.h>

/* stb_image makes up zeros past the end of a file, so the callbacks note when it gets there. */
struct stb_input {
    const struct image *image;
    size_t offset;
    bool overran;
};

static size_t available(const struct stb_input *input, int wanted) {
    size_t left = input->image->size - input->offset;
    return (size_t)wanted < left ? (size_t)wanted : left;
}

static int read_bytes(void *user, char *bytes, int wanted) {
    struct stb_input *input = user;
    size_t size = available(input, wanted);
    memcpy(bytes, input->image->bytes + input->offset, size);
    input->offset += size;
    input->overran |= size == 0;
    return (int)size;
}

static void skip_bytes(void *user, int count) {
    struct stb_input *input = user;
    input->offset += available(input, count);
}

static int is_at_end(void *user) {
    const struct stb_input *input = user;
    return input->offset == input->image->size;
}

static bool measure(struct image *image) {
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(image->bytes, (int)image->size, &width, &height, NULL)) {
        return image_complain(image, IMAGE_BAD_HEADER);
    }
    bool sound = !is_jpeg(image) || read_orientation(image);
    bool transposes = image->orientation.transposes;
    uint32_t rows = (uint32_t)labs(height); /* a BMP that runs from the top has it negative */
    image->width = transposes ? rows : (uint32_t)width;
    image->height = transposes ? (uint32_t)width : rows;
    return sound;
}

bool decode_with_stb(struct image *image, uint8_t *texels) {
    if (texels == NULL) {
        return measure(image);
    }
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    struct stb_input input = {.image = image};
    int width = 0;
    int height = 0;
    stbi_uc *decoded =
        stbi_load_from_callbacks(&callbacks, &input, &width, &height, NULL, IMAGE_CHANNELS);
    bool sound = decoded != NULL && !input.overran &&
                 (size_t)width * (size_t)height == (size_t)image->width * image->height;
    if (sound) {
        copy_upright(image, decoded, texels);
    }
    stbi_image_free(decoded);
    return sound || image_complain(image, input.overran ? IMAGE_CUT_SHORT : "its data is damaged");
}
