#include "player/flags.h"

#include "format/limits.h"
#include "format/tables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double LAST_FRAME = 1e15; /* doubles count exactly this far */

/* ---- Values ---- */

/* Reads up to `most` finite numbers with `separator` between them, and says how many there are: 0
 * if the text is anything else. */
static size_t read_numbers(const char *text, char separator, double *numbers, size_t most) {
    for (size_t count = 0; count < most; count++) {
        char *end = NULL;
        numbers[count] = strtod(text, &end);
        if (end == text || !isfinite(numbers[count])) {
            return 0;
        }
        text = end + strspn(end, " \t");
        if (*text == '\0') {
            return count + 1;
        }
        if (separator == ' ' ? text == end : *text++ != separator) {
            return 0;
        }
    }
    return 0;
}

static bool are_whole(const double *numbers, size_t count, double least, double most) {
    bool whole = true;
    for (size_t i = 0; i < count; i++) {
        whole &= numbers[i] == floor(numbers[i]) && numbers[i] >= least && numbers[i] <= most;
    }
    return whole;
}

static bool read_whole(const char *text, int least, int most, int *whole) {
    double number = 0;
    bool valid = read_numbers(text, ',', &number, 1) == 1 && are_whole(&number, 1, least, most);
    *whole = valid ? (int)number : least;
    return valid;
}

static bool read_range(const char *text, size_t most, struct frame_range *range) {
    double numbers[3] = {0, 0, 1};
    if (read_numbers(text, ':', numbers, most) < 2 ||
        !are_whole(numbers, 3, -LAST_FRAME, LAST_FRAME)) {
        return false;
    }
    *range = (struct frame_range){(int64_t)numbers[0], (int64_t)numbers[1], (int64_t)numbers[2]};
    return range->first <= range->last && range->step >= 1;
}

static bool read_transformation(const char *text, struct fmt_transformation *transformation) {
    text += strspn(text, " \t");
    size_t length = strcspn(text, " \t");
    const char *rest = text + length + strspn(text + length, " \t");
    double *numbers = transformation->arguments;
    for (uint32_t kind = 0; kind < FMT_TRANSFORMATION_KINDS; kind++) {
        const struct fmt_transformation_info *info = &fmt_transformations[kind];
        size_t count = info->argument_count;
        if (strlen(info->name) == length && strncasecmp(info->name, text, length) == 0) {
            transformation->kind = kind;
            return (count == 0 ? *rest == '\0'
                               : read_numbers(rest, ' ', numbers, count) == count) &&
                   (kind != FMT_ROTATE || numbers[0] != 0 || numbers[1] != 0 || numbers[2] != 0);
        }
    }
    return false;
}

/* ---- Options that take a value. Each is false if it cannot read that value. ---- */

static bool take_output(struct options *options, const char *value) {
    options->output = value;
    return *value != '\0';
}

static bool take_t(struct options *options, const char *value) {
    options->has_t = true;
    return read_numbers(value, ',', &options->t, 1) == 1 && fabs(options->t) <= LAST_FRAME;
}

static bool take_frames(struct options *options, const char *value) {
    options->has_frames = true;
    return read_range(value, 3, &options->frames);
}

static bool take_fps(struct options *options, const char *value) {
    double fps = 0;
    bool valid = read_numbers(value, ',', &fps, 1) == 1 && fps >= 0.001 && fps <= 1000;
    options->rate = valid ? llround(1000 * fps) : 0;
    return valid;
}

static bool take_fit(struct options *options, const char *value) {
    options->has_fit = true;
    options->has_fit_frames |= value != NULL;
    return value == NULL || read_range(value, 2, &options->fit);
}

static bool take_pick(struct options *options, const char *value) {
    double numbers[4] = {0};
    size_t count = read_numbers(value, ',', numbers, 4);
    if ((count != 2 && count != 4) || !are_whole(numbers, 2, INT32_MIN, INT32_MAX) ||
        !are_whole(numbers + 2, count - 2, 1, INT32_MAX)) {
        return false;
    }
    options->pick.x = (int)numbers[0];
    options->pick.y = (int)numbers[1];
    options->pick.width = (int)numbers[2];
    options->pick.height = (int)numbers[3];
    return true;
}

static bool take_size(struct options *options, const char *value) {
    double sides[2];
    if (read_numbers(value, strchr(value, 'X') == NULL ? 'x' : 'X', sides, 2) != 2 ||
        !are_whole(sides, 2, 1, LIMIT_PICTURE_SIDE)) {
        return false;
    }
    options->width = (int)sides[0];
    options->height = (int)sides[1];
    return true;
}

static bool take_background(struct options *options, const char *value) {
    options->has_background = true;
    bool valid = read_numbers(value, ',', options->background, 3) == 3;
    for (size_t i = 0; i < 3; i++) {
        valid &= options->background[i] >= 0 && options->background[i] <= 1;
    }
    return valid;
}

static bool take_samples(struct options *options, const char *value) {
    return read_whole(value, 1, FMT_MAX_SAMPLES, &options->samples);
}

static bool take_depth(struct options *options, const char *value) {
    options->has_depth = true;
    return read_whole(value, 0, LIMIT_BOUNCES, &options->depth);
}

static bool take_threads(struct options *options, const char *value) {
    return read_whole(value, 1, LIMIT_THREADS, &options->threads);
}

static bool take_renderer(struct options *options, const char *value) {
    options->renderer = strcmp(value, "opengl") == 0 ? RENDERER_OPENGL
                        : strcmp(value, "cpu") == 0  ? RENDERER_CPU
                                                     : RENDERER_AUTO;
    return options->renderer != RENDERER_AUTO || strcmp(value, "auto") == 0;
}

static bool take_orbit(struct options *options, const char *value) {
    double angles[2] = {0};
    options->has_orbit = read_numbers(value, ',', angles, 2) == 2;
    options->yaw = angles[0];
    options->pitch = angles[1];
    return options->has_orbit;
}

static bool take_max_nodes(struct options *options, const char *value) {
    double count = 0;
    bool valid = read_numbers(value, ',', &count, 1) == 1 && are_whole(&count, 1, 1, INFINITY);
    options->max_nodes = valid ? (uint64_t)fmin(count, 0x1p63) : 0;
    return valid;
}

/* The element's name runs from `name` to `end`. options_parse has made room for the edit. */
static bool add_edit(struct options *options, struct edit_option edit, const char *name,
                     const char *end) {
    while (end > name && end[-1] == ' ') {
        end--;
    }
    edit.name = strndup(name, (size_t)(end - name));
    options->edits.items[options->edits.count++] = edit;
    return end > name && edit.name != NULL;
}

static bool take_hide(struct options *options, const char *value) {
    return add_edit(options, (struct edit_option){.kind = EDIT_HIDE}, value, strchr(value, '\0'));
}

static bool take_set(struct options *options, const char *value) {
    struct edit_option edit = {.kind = EDIT_SET};
    const char *equals = strchr(value, '=');
    return equals != NULL && read_transformation(equals + 1, &edit.transformation) &&
           add_edit(options, edit, value, equals);
}

static bool take_jiggle(struct options *options, const char *value) {
    struct edit_option edit = {.kind = EDIT_JIGGLE};
    const char *at = strrchr(value, '@');
    return at != NULL && read_numbers(at + 1, ',', &edit.start, 1) == 1 &&
           add_edit(options, edit, value, at);
}

/* options_parse has made room for the words. */
static void pass_on(struct options *options, const char *flag, const char *value) {
    options->passed_on.items[options->passed_on.count++] = flag;
    options->passed_on.items[options->passed_on.count++] = value;
}

static bool take_define(struct options *options, const char *value) {
    pass_on(options, "-D", value);
    return strchr(value, '=') != NULL;
}

static bool take_include(struct options *options, const char *value) {
    pass_on(options, "-I", value);
    return true;
}

bool flags_is_range(const char *word) {
    double numbers[3];
    return read_numbers(word, ':', numbers, COUNT_OF(numbers)) >= 2;
}

/* ---- The table ---- */

_Static_assert(LIMIT_PICTURE_SIDE == 32768 && FMT_MAX_SAMPLES == 64 && LIMIT_BOUNCES == 100 &&
                   LIMIT_THREADS == 1024,
               "the table quotes these");

const struct flag flags[FLAG_COUNT] = {
    [FLAG_OUTPUT] = {"output", take_output, "a file name, or -", COMMAND_EXPORT},
    [FLAG_T] = {"time", take_t, "a frame number, such as 12 or 7.5", 0},
    [FLAG_FRAMES] = {"frames", take_frames,
                     "A:B or A:B:STEP, whole numbers with A <= B and STEP >= 1", 0},
    [FLAG_FPS] = {"fps", take_fps, "a number of pictures a second, from 0.001 to 1000", 0},
    [FLAG_TRANSPARENT] = {.name = "transparent"},
    [FLAG_FIT] = {"fit", take_fit, "A:B, whole numbers with A <= B", 0},
    [FLAG_BOXES] = {.name = "boxes"},
    [FLAG_NO_BOXES] = {.name = "no-boxes"},
    [FLAG_PANEL] = {.name = "panel"},
    [FLAG_NO_PANEL] = {.name = "no-panel"},
    [FLAG_EXACT] = {.name = "exact"},
    [FLAG_JSON] = {.name = "json"},
    [FLAG_PICK] = {"pick", take_pick, "X,Y or X,Y,W,H, in whole pixels with W and H at least 1",
                   COMMAND_PICK},
    [FLAG_SIZE] = {"size", take_size, "WxH, each from 1 to 32768 pixels", 0},
    [FLAG_BACKGROUND] = {"background", take_background, "R,G,B, each from 0 to 1", 0},
    [FLAG_SAMPLES] = {"samples", take_samples, "a whole number from 1 to 64", 0},
    [FLAG_ORBIT] = {"orbit", take_orbit, "YAW,PITCH, in degrees", 0},
    [FLAG_MAX_NODES] = {"max-nodes", take_max_nodes, "a whole number, at least 1", 0},
    [FLAG_TRACE] = {.name = "trace"},
    [FLAG_DEPTH] = {"depth", take_depth, "a whole number from 0 to 100", 0},
    [FLAG_THREADS] = {"threads", take_threads, "a whole number from 1 to 1024", 0},
    [FLAG_RENDERER] = {"renderer", take_renderer, "auto|opengl|cpu", 0},
    [FLAG_HIDE] = {"hide", take_hide, "an element's name", 0},
    [FLAG_SET] = {"set", take_set,
                  "NAME= and one of: identity, translate X Y Z, scale X Y Z, rotateX DEGREES, "
                  "rotateY DEGREES, "
                  "rotateZ DEGREES, rotate X Y Z DEGREES (about an axis that is not zero)",
                  0},
    [FLAG_JIGGLE] = {"jiggle", take_jiggle, "NAME@FRAME", 0},
    [FLAG_DEFINE] = {NULL, take_define, "NAME=VALUE", 0},
    [FLAG_INCLUDE] = {NULL, take_include, "a folder", 0},
    [FLAG_LENIENT] = {.name = "lenient"},
    [FLAG_LIST] = {.name = "list", .command = COMMAND_LIST},
    [FLAG_INFO] = {.name = "info", .command = COMMAND_INFO},
    [FLAG_HELP] = {.name = "help", .command = COMMAND_HELP},
    [FLAG_VERSION] = {.name = "version", .command = COMMAND_VERSION},
};
