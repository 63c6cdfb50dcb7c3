#include "player/export/image/gif.h"

#include "player/export/image/indexer.h"
#include "player/export/image/matte.h"

#include <cgif.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

struct gif {
    FILE *stream;
    int write_error; /* an errno, or 0 */
    CGIF *writer;
    struct indexer *indexer;
    struct timeline timeline;
    int64_t shown; /* pictures */
};

/* A failed write is noted here and hidden from cgif, which leaks memory when it stops for one. */
static int write_bytes(void *context, const uint8_t *bytes, size_t size) {
    struct gif *gif = context;
    if (gif->write_error == 0 && fwrite(bytes, 1, size, gif->stream) != size) {
        gif->write_error = errno;
    }
    return 0;
}

struct gif *gif_open(FILE *stream, int width, int height, const struct timeline *timeline) {
    struct gif *gif = malloc(sizeof *gif);
    if (gif == NULL) {
        return NULL;
    }
    *gif = (struct gif){
        .stream = stream, .timeline = *timeline, .indexer = indexer_create(width, height)};
    CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                          .width = (uint16_t)width,
                          .height = (uint16_t)height,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = write_bytes,
                          .pContext = gif};
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES
    config.genFlags = CGIF_GEN_KEEP_IDENT_FRAMES; /* since 0.4, cgif would merge them */
#endif
    gif->writer = gif->indexer == NULL ? NULL : cgif_newgif(&config);
    if (gif->writer == NULL) {
        indexer_destroy(gif->indexer);
        free(gif);
        errno = ENOMEM;
        return NULL;
    }
    return gif;
}

static int64_t centiseconds(const struct gif *gif) {
    return llround(100 * timeline_seconds(&gif->timeline, gif->shown));
}

/* Rounding each picture's end, and not its length, keeps true time: 3, 4, 3, 3, 4, 3... */
static uint16_t next_delay(struct gif *gif) {
    int64_t start = centiseconds(gif);
    gif->shown++;
    return (uint16_t)(centiseconds(gif) - start);
}

static bool succeeded(int write_error, int result) {
    if (write_error != 0 || result != CGIF_OK) {
        errno = write_error != 0 ? write_error : ENOMEM;
        return false;
    }
    return true;
}

bool gif_add(struct gif *gif, const struct picture *picture) {
    struct indexer *indexer = gif->indexer;
    if (picture->has_alpha) {
        matte_threshold(picture);
    }
    if (!indexer_convert(indexer, picture)) {
        errno = ENOMEM;
        return false;
    }
    const struct palette *palette = &indexer->palette;
    uint8_t table[3 * PALETTE_COLORS] = {0};
    for (unsigned i = 0; i < 3 * palette->count; i++) {
        table[i] = (uint8_t)color_channel(palette->colors[i / 3], i % 3);
    }
    CGIF_FrameConfig frame = {
        .pLocalPalette = table,
        .pImageData = indexer->indices,
        .attrFlags =
            CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (picture->has_alpha    ? CGIF_FRAME_ATTR_HAS_ALPHA
                                               : indexer->is_partial ? CGIF_FRAME_ATTR_HAS_SET_TRANS
                                                                     : 0),
        .genFlags = indexer->is_partial && !picture->has_alpha ? CGIF_FRAME_GEN_USE_DIFF_WINDOW : 0,
        .delay = next_delay(gif),
        .numLocalPaletteEntries = (uint16_t)(palette->count + indexer->is_partial),
        .transIndex = (uint8_t)palette->count};
    int result = cgif_addframe(gif->writer, &frame);
    return succeeded(gif->write_error, result);
}

bool gif_close(struct gif *gif) {
    int result = cgif_close(gif->writer);
    int write_error = gif->write_error;
    indexer_destroy(gif->indexer);
    free(gif);
    return succeeded(write_error, result);
}
