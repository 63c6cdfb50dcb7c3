/* PNG, by libpng, which checks the file's checksums where stb_image does not. This is its ordinary
 * API: the simplified one scrambles interlaced 16-bit images. */
#include "compiler/image/decoders.h"

#include <png.h>
#include <string.h>

struct png_input {
    const struct image *image;
    size_t offset;
};

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    struct png_input *input = png_get_io_ptr(png);
    if (size > input->image->size - input->offset) {
        png_error(png, IMAGE_CUT_SHORT);
    }
    memcpy(bytes, input->image->bytes + input->offset, size);
    input->offset += size;
}

static void fail(png_structp png, png_const_charp message) {
    image_complain(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

/* libpng warns of what does no harm to the texels, such as a doubtful colour profile. */
static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* Stops at the last row: a file that lacks only its closing chunk is still a whole picture. */
static void read_texels(png_structp png, png_infop info, const struct image *image,
                        uint8_t *texels) {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_scale_16(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    /* Converts to sRGB from the gamma that the file states. One that states none is in sRGB. */
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < image->height; y++) {
            png_read_row(png, texels + y * image->width * IMAGE_CHANNELS, NULL);
        }
    }
}

static bool read_png(png_structp png, png_infop info, struct image *image, uint8_t *texels) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    png_set_benign_errors(png, true);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* the caller has its own */
    png_read_info(png, info);
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    if (texels != NULL) {
        read_texels(png, info, image, texels);
    }
    return true;
}

bool decode_png(struct image *image, uint8_t *texels) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, image, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    struct png_input input = {image, 0};
    png_set_read_fn(png, &input, read_bytes);
    bool sound = info != NULL ? read_png(png, info, image, texels)
                              : image_complain(image, "libpng could not start");
    png_destroy_read_struct(&png, &info, NULL);
    return sound;
}
