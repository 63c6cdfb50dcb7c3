#include "player/options.h"

#include "format/limits.h"
#include "format/tables.h"
#include "player/complain.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char options_help[] =
    "Usage: sceneplay SCENE.bin [OPTION...]\n"
    "Plays a scene compiled by scenec in a window, or exports, picks or lists it.\n"
    "\n"
    "In place of the window:\n"
    "  -o shot.png            one frame (.png, .bmp or .ppm)\n"
    "  -o frame%04d.bmp       a file for each frame\n"
    "  -o film.gif            a looping animation\n"
    "  -o -                   PPM frames on standard output\n"
    "  --pick X,Y[,W,H]       what lies under a pixel, or in a rectangle\n"
    "  --list                 every leaf, as evaluated\n"
    "  --info                 verify the file, and print counts and sizes\n"
    "  --json                 print those three as one JSON object a line\n"
    "\n"
    "Time:\n"
    "  -t T                   the frame to show, pick, list or start at (0)\n"
    "  --frames A:B[:STEP]    the frames to export (0:99)\n"
    "\n"
    "Picture:\n"
    "  --size WxH             in pixels (the scene's own)\n"
    "  --background R,G,B     each in 0..1 (black)\n"
    "  --samples N            antialiasing (1: off)\n"
    "  --boxes, --no-boxes    level boxes (on in a flat scene)\n"
    "  --fit[=A:B]            frame the geometry of frames A to B (0:99)\n"
    "  --orbit YAW,PITCH      turn the view, in degrees\n"
    "  --panel, --no-panel    the element window (open for CS4451 scenes)\n"
    "\n"
    "Elements (each may be repeated):\n"
    "  --hide NAME            leave it out\n"
    "  --set 'NAME=rotateY 30'\n"
    "                         give it a CS4451 transformation\n"
    "  --jiggle NAME@T        swing it for three seconds from frame T\n"
    "\n"
    "Huge scenes:\n"
    "  --exact                draw and pick every leaf, however small\n"
    "  --max-nodes N          the most nodes that a frame, pick or list may visit\n"
    "\n"
    "  --help, --version\n"
    "\n"
    "In the window, h shows the keys. Exit status: 0 done, 1 the scene is at fault,\n"
    "2 wrong usage or a failure of the system.\n";

enum {
    MOST_SAMPLES = 64
};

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

static bool take_fit(struct options *options, const char *value) {
    options->has_fit = true;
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
    bool valid = read_numbers(value, ',', options->background, 3) == 3;
    for (size_t i = 0; i < 3; i++) {
        valid &= options->background[i] >= 0 && options->background[i] <= 1;
    }
    return valid;
}

static bool take_samples(struct options *options, const char *value) {
    double samples = 0;
    bool valid =
        read_numbers(value, ',', &samples, 1) == 1 && are_whole(&samples, 1, 1, MOST_SAMPLES);
    options->samples = valid ? (int)samples : 1;
    return valid;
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

/* ---- The table ---- */

enum flag {
    FLAG_OUTPUT,
    FLAG_T,
    FLAG_FRAMES,
    FLAG_FIT,
    FLAG_BOXES,
    FLAG_NO_BOXES,
    FLAG_PANEL,
    FLAG_NO_PANEL,
    FLAG_EXACT,
    FLAG_JSON,
    FIRST_LONG_CODE = 256 /* getopt_long returns this plus an index in the table */
};

_Static_assert(LIMIT_PICTURE_SIDE == 32768 && MOST_SAMPLES == 64, "the table quotes these");

static const struct flag_info {
    const char *name;
    bool (*take)(struct options *options, const char *value);
    const char *form; /* of its value */
    enum command command;
} FLAGS[] = {
    [FLAG_OUTPUT] = {"output", take_output, "a file name, or -", COMMAND_EXPORT},
    [FLAG_T] = {"time", take_t, "a frame number, such as 12 or 7.5", 0},
    [FLAG_FRAMES] = {"frames", take_frames,
                     "A:B or A:B:STEP, whole numbers with A <= B and STEP >= 1", 0},
    [FLAG_FIT] = {"fit", take_fit, "A:B, whole numbers with A <= B", 0},
    [FLAG_BOXES] = {.name = "boxes"},
    [FLAG_NO_BOXES] = {.name = "no-boxes"},
    [FLAG_PANEL] = {.name = "panel"},
    [FLAG_NO_PANEL] = {.name = "no-panel"},
    [FLAG_EXACT] = {.name = "exact"},
    [FLAG_JSON] = {.name = "json"},
    {"pick", take_pick, "X,Y or X,Y,W,H, in whole pixels with W and H at least 1", COMMAND_PICK},
    {"size", take_size, "WxH, each from 1 to 32768 pixels", 0},
    {"background", take_background, "R,G,B, each from 0 to 1", 0},
    {"samples", take_samples, "a whole number from 1 to 64", 0},
    {"orbit", take_orbit, "YAW,PITCH, in degrees", 0},
    {"max-nodes", take_max_nodes, "a whole number, at least 1", 0},
    {"hide", take_hide, "an element's name", 0},
    {"set", take_set,
     "NAME= and one of: identity, translate X Y Z, scale X Y Z, rotateX DEGREES, rotateY DEGREES, "
     "rotateZ DEGREES, rotate X Y Z DEGREES (about an axis that is not zero)",
     0},
    {"jiggle", take_jiggle, "NAME@FRAME", 0},
    {.name = "list", .command = COMMAND_LIST},
    {.name = "info", .command = COMMAND_INFO},
    {.name = "help", .command = COMMAND_HELP},
    {.name = "version", .command = COMMAND_VERSION},
};

static void set_switch(struct options *options, size_t flag) {
    if (flag == FLAG_BOXES || flag == FLAG_NO_BOXES) {
        options->boxes = flag == FLAG_BOXES ? CHOICE_ON : CHOICE_OFF;
    } else if (flag == FLAG_PANEL || flag == FLAG_NO_PANEL) {
        options->panel = flag == FLAG_PANEL ? CHOICE_ON : CHOICE_OFF;
    }
    options->exact |= flag == FLAG_EXACT;
    options->json |= flag == FLAG_JSON;
}

static bool needs_no_scene(enum command command) {
    return command == COMMAND_HELP || command == COMMAND_VERSION;
}

static bool set_command(struct options *options, enum command command) {
    if (options->command != COMMAND_WINDOW && options->command != command &&
        !needs_no_scene(command)) {
        COMPLAIN("give only one of -o, --pick, --list and --info");
        return false;
    }
    options->command = command;
    return true;
}

/* `code` is what getopt_long returned for an option that it knows. `value` is NULL if absent. */
static bool take_flag(struct options *options, int code, const char *value) {
    size_t flag = code == 'o' ? FLAG_OUTPUT : code == 't' ? FLAG_T : (size_t)code - FIRST_LONG_CODE;
    const struct flag_info *info = &FLAGS[flag];
    const char *dashes = code < FIRST_LONG_CODE ? "-" : "--";
    const char *name = code == 'o' ? "o" : code == 't' ? "t" : info->name;
    if (info->take == NULL) {
        set_switch(options, flag);
    } else if (value == NULL && flag != FLAG_FIT) {
        COMPLAIN("%s%s needs a value: %s", dashes, name, info->form);
        return false;
    } else if (!info->take(options, value)) {
        COMPLAIN("%s%s takes %s; found '%s'", dashes, name, info->form, value);
        return false;
    }
    return info->command == COMMAND_WINDOW || set_command(options, info->command);
}

static bool take_input(struct options *options, const char *path) {
    if (options->input != NULL) {
        COMPLAIN("give one scene, not both '%s' and '%s'", options->input, path);
        return false;
    }
    options->input = path;
    return true;
}

static bool refuse_flag(const char *word) {
    if (optopt >= FIRST_LONG_CODE) {
        COMPLAIN("--%s takes no value", FLAGS[optopt - FIRST_LONG_CODE].name);
    } else if (optopt != 0) {
        COMPLAIN("unknown option '-%c'; see sceneplay --help", optopt);
    } else {
        COMPLAIN("unknown option '%s'; see sceneplay --help", word);
    }
    return false;
}

static bool take_word(struct options *options, int code, char **argv) {
    double range[3];
    if (code == FIRST_LONG_CODE + FLAG_FIT && optarg == NULL && argv[optind] != NULL &&
        read_numbers(argv[optind], ':', range, 3) >= 2) {
        optarg = argv[optind++]; /* getopt_long finds an optional value only after an = */
    }
    switch (code) {
    case 1:
        return take_input(options, optarg);
    case '?':
        return refuse_flag(argv[optind - 1]);
    case ':':
        return take_flag(options, optopt, NULL);
    case 'h':
        return set_command(options, COMMAND_HELP);
    default:
        return take_flag(options, code, optarg);
    }
}

static bool are_consistent(const struct options *options) {
    if (options->input == NULL) {
        COMPLAIN("no scene to play; see sceneplay --help");
    } else if (options->has_frames && options->command != COMMAND_EXPORT) {
        COMPLAIN("--frames chooses what -o exports; to choose one frame, use -t");
    } else if (options->has_frames && options->has_t) {
        COMPLAIN("give -t or --frames, not both");
    } else {
        return true;
    }
    return false;
}

bool options_parse(struct options *options, int argc, char **argv) {
    const struct frame_range usual = {0, DEFAULT_FRAME_COUNT - 1, 1};
    *options = (struct options){.frames = usual, .fit = usual, .samples = 1};
    if (!ARRAY_RESERVE(&options->edits, (size_t)argc)) {
        COMPLAIN("out of memory");
        return false;
    }
    struct option known[COUNT_OF(FLAGS) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        int value = FLAGS[i].take == NULL ? no_argument : required_argument;
        known[i] = (struct option){FLAGS[i].name, i == FLAG_FIT ? optional_argument : value, NULL,
                                   FIRST_LONG_CODE + (int)i};
    }
    bool valid = true;
    optind = 0;
    for (int code = 0; valid && (code = getopt_long(argc, argv, "-:o:t:h", known, NULL)) != -1;) {
        valid = take_word(options, code, argv);
        if (needs_no_scene(options->command)) {
            return true;
        }
    }
    while (valid && optind < argc) {
        valid = take_input(options, argv[optind++]);
    }
    return valid && are_consistent(options);
}

void options_free(struct options *options) {
    for (size_t i = 0; i < options->edits.count; i++) {
        free(options->edits.items[i].name);
    }
    free(options->edits.items);
}
