/* Writes a looping GIF, frame by frame. A frame goes through changes_find, indexer_choose,
 * gif_compress and gif_write; the first and third may work on many frames at once. */
#ifndef PLAYER_EXPORT_GIF_GIF_H
#define PLAYER_EXPORT_GIF_GIF_H

#include "player/export/gif/indexer.h"
#include "player/export/timeline.h"

/* In seconds. A delay is 16 bits of centiseconds, and browsers lengthen one of less than two. */
#define GIF_LONGEST_DELAY (UINT16_MAX / 100.0)
#define GIF_SHORTEST_DELAY 0.02

/* The part of the picture that a frame covers, as the file has it. */
struct gif_window {
    uint16_t left, top, width, height;
};

/* A zeroed one is ready. It keeps its memory from one picture to the next. */
struct gif_frame {
    struct changes changes;
    struct color_table table;
    struct gif_window window;
    byte_array indices, codes;
};

/* False when memory runs out. */
bool gif_compress(struct gif_frame *frame, const struct picture *picture);

/* Writes a timeline's picture, counted from 0. The first begins the file, and the last ends it.
 * False, with errno set, on failure. */
bool gif_write(const struct gif_frame *frame, const struct picture *picture,
               const struct timeline *timeline, int64_t number, FILE *stream);

void gif_frame_free(struct gif_frame *frame);

#endif
