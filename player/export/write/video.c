#include "player/export/write/video.h"

#include "player/complain.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1 << 20,
    COMMAND_BYTES = 1024,
    MOST_WORDS = 64
};

/* ---- The command ---- */

/* yuv420p has one colour for each two by two pixels. */
static int even(int side) {
    return side + side % 2;
}

static const char *codec_options(const struct destination *destination, bool can_seek) {
    if (destination->kind == DESTINATION_WEBM) {
        return "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
    }
    return can_seek ? "-c:v libx264 -crf 18 -movflags +faststart -f mp4"
                    : "-c:v libx264 -crf 18 -movflags +frag_keyframe+empty_moov -f mp4";
}

/* No word of it is the user's: ffmpeg knows the file only as its standard output, which it opens
 * again by name so that it can seek. Without -xerror, it exits with 0 after a full disk. */
static void write_command(char command[COMMAND_BYTES], const struct destination *destination,
                          const struct timeline *timeline, const struct picture *picture,
                          bool can_seek) {
    snprintf(
        command, COMMAND_BYTES,
        "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format %s -video_size %dx%d "
        "-framerate %" PRId64 "/%" PRId64 "000 -i pipe:0 "
        "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+area -pix_fmt %s "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv %s %s",
        picture->has_alpha ? "rgba" : "rgb0", even(picture->width), even(picture->height),
        timeline->rate, timeline->step, picture->has_alpha ? "yuva420p" : "yuv420p",
        codec_options(destination, can_seek), can_seek ? "file:/proc/self/fd/1" : "pipe:1");
}

/* Gives 0, or an errno. Where a standard stream was closed, one of the descriptors may have its
 * number, so they go to their places by way of higher ones. */
static int spawn(struct video *video, char *command, const int descriptors[3]) {
    char *words[MOST_WORDS] = {0};
    for (size_t i = 0; command != NULL && i + 1 < MOST_WORDS; i++) {
        words[i] = strsep(&command, " ");
    }
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    int copies[3];
    for (int i = 0; i < 3; i++) {
        copies[i] = fcntl(descriptors[i], F_DUPFD_CLOEXEC, 3);
        if (error == 0) {
            error =
                copies[i] < 0 ? errno : posix_spawn_file_actions_adddup2(&actions, copies[i], i);
        }
    }
    error =
        error != 0 ? error : posix_spawnp(&video->ffmpeg, "ffmpeg", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < 3; i++) {
        if (copies[i] >= 0) {
            close(copies[i]);
        }
    }
    return error;
}

/* ---- Running it ---- */

static void close_streams(struct video *video) {
    if (video->pictures != NULL) {
        fclose(video->pictures);
    }
    if (video->log != NULL) {
        fclose(video->log);
    }
    *video = (struct video){0};
}

static FILE *stream_of(int descriptor, const char *mode) {
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && stream == NULL) {
        close(descriptor);
    }
    return stream;
}

static int launch(struct video *video, char *command, FILE *file) {
    int ends[2];
    video->log = stream_of(memfd_create("ffmpeg", MFD_CLOEXEC), "r");
    if (video->log == NULL || pipe2(ends, O_CLOEXEC) != 0) {
        return errno;
    }
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES);
    video->pictures = stream_of(ends[1], "w");
    int error = video->pictures == NULL
                    ? errno
                    : spawn(video, command, (int[]){ends[0], fileno(file), fileno(video->log)});
    close(ends[0]);
    return error;
}

bool video_start(struct video *video, const struct destination *destination,
                 const struct timeline *timeline, const struct picture *picture, FILE *file) {
    char command[COMMAND_BYTES];
    write_command(command, destination, timeline, picture, lseek(fileno(file), 0, SEEK_CUR) == 0);
    signal(SIGPIPE, SIG_IGN); /* if ffmpeg ends early, a write then fails */
    signal(SIGCHLD, SIG_DFL); /* were it ignored, its status would be lost */
    *video = (struct video){.name = destination->name};
    int error = launch(video, command, file);
    if (error != 0) {
        COMPLAIN(
            "cannot write %s: %s%s", destination->name,
            error == ENOENT ? "" : "cannot run ffmpeg: ",
            error == ENOENT
                ? "a video needs ffmpeg, which is not on the PATH; install it, or export a .gif"
                : strerror(error));
        close_streams(video);
    }
    return error == 0;
}

/* An odd side is padded with a copy of the picture's edge. */
bool video_add(struct video *video, const struct picture *picture) {
    for (int y = 0; y < even(picture->height) && !ferror(video->pictures); y++) {
        const uint32_t *row = picture_row(picture, y < picture->height ? y : y - 1);
        fwrite(row, sizeof *row, (size_t)picture->width, video->pictures);
        fwrite(row + picture->width - 1, sizeof *row, (size_t)picture->width % 2, video->pictures);
    }
    return !ferror(video->pictures) || video_finish(video, true);
}

/* Its first line is the cause; any others follow from that. */
static void explain_failure(const struct video *video, int status) {
    char line[256] = "";
    rewind(video->log);
    if (fgets(line, sizeof line, video->log) != NULL && line[0] != '\n') {
        COMPLAIN("cannot write %s: ffmpeg failed: %.*s", video->name, (int)strcspn(line, "\n"),
                 line);
    } else if (WIFSIGNALED(status)) {
        COMPLAIN("cannot write %s: ffmpeg was ended by a signal: %s", video->name,
                 strsignal(WTERMSIG(status)));
    } else {
        COMPLAIN("cannot write %s: ffmpeg ended early, with status %d", video->name,
                 WEXITSTATUS(status));
    }
}

bool video_finish(struct video *video, bool complete) {
    if (!complete) {
        kill(video->ffmpeg, SIGKILL);
    }
    bool was_fed = !ferror(video->pictures) && fflush(video->pictures) == 0;
    fclose(video->pictures);
    video->pictures = NULL;
    int status = 0;
    while (waitpid(video->ffmpeg, &status, 0) < 0 && errno == EINTR) {
    }
    bool succeeded = was_fed && status == 0;
    if (complete && !succeeded) {
        explain_failure(video, status);
    }
    close_streams(video);
    return complete && succeeded;
}
