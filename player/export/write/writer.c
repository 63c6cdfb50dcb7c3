#include "player/export/write/writer.h"

#include "player/complain.h"

#include <errno.h>
#include <string.h>

static bool fail(const struct writer *writer) {
    bool to_stdout = writer->destination->kind == DESTINATION_STDOUT;
    COMPLAIN("cannot write %s: %s", to_stdout ? "to standard output" : writer->path,
             strerror(errno));
    return false;
}

static bool open_file(struct writer *writer, int64_t frame) {
    if (!destination_path(writer->destination, frame, writer->path) ||
        !output_open(&writer->output, writer->path)) {
        return false;
    }
    setvbuf(writer->output.stream, writer->buffer, _IOFBF, sizeof writer->buffer);
    return true;
}

static bool write_picture(struct writer *writer, const struct picture *picture,
                          const struct encoding *encoding, int64_t frame) {
    const struct destination *destination = writer->destination;
    struct output *output = &writer->output;
    if (destination->kind == DESTINATION_STDOUT) {
        return picture_write(picture, destination->format, stdout);
    }
    if (output->stream == NULL && !open_file(writer, frame)) {
        return false;
    }
    if (destination->kind == DESTINATION_GIF) {
        return gif_write(&encoding->gif, picture, &writer->timeline, writer->written++,
                         output->stream);
    }
    return (destination->format == STILL_PNG
                ? png_write(&encoding->png, picture, output->stream)
                : picture_write(picture, destination->format, output->stream)) &&
           (destination->kind == DESTINATION_STREAM || output_commit(output));
}

static bool add_to_video(struct writer *writer, const struct picture *picture) {
    if (writer->output.stream == NULL) {
        if (!open_file(writer, 0)) {
            return fail(writer);
        }
        if (!video_start(&writer->video, writer->destination, &writer->timeline, picture,
                         writer->output.stream)) {
            return false;
        }
    }
    return video_add(&writer->video, picture);
}

bool writer_add(struct writer *writer, const struct picture *picture,
                const struct encoding *encoding, int64_t frame) {
    if (writer->destination->kind == DESTINATION_MP4 ||
        writer->destination->kind == DESTINATION_WEBM) {
        return add_to_video(writer, picture);
    }
    return write_picture(writer, picture, encoding, frame) || fail(writer);
}

bool writer_finish(struct writer *writer, bool complete) {
    if (writer->video.ffmpeg != 0) {
        complete = video_finish(&writer->video, complete);
    }
    if (writer->output.stream == NULL) {
        return complete;
    }
    if (!complete) {
        output_discard(&writer->output);
        return false;
    }
    return output_commit(&writer->output) || fail(writer);
}
