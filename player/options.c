#include "player/options.h"

#include "player/complain.h"
#include "player/flags.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

const char options_help[] =
    "Usage: sceneplay SCENE [OPTION...]\n"
    "Plays a scene in a window, which follows each save; or exports, picks or lists it.\n"
    "SCENE is an SCD or CS4451 source, or a file that scenec has compiled.\n"
    "\n"
    "In place of the window:\n"
    "  -o shot.png            one frame (.png, .bmp or .ppm)\n"
    "  -o frame%04d.bmp       a file for each frame\n"
    "  -o film.gif            a looping animation\n"
    "  -o film.mp4            a video (.mp4 or .webm), by running ffmpeg\n"
    "  -o figure.svg          a flat scene, as animated vectors\n"
    "  -o model.glb           glTF 2, with its animation\n"
    "  -o page.html           the scene and a player, in one file\n"
    "  -o -                   PPM frames on standard output\n"
    "  --pick X,Y[,W,H]       what lies under a pixel, or in a rectangle\n"
    "  --list                 every leaf, as evaluated\n"
    "  --info                 verify the file, and print counts and sizes\n"
    "  --json                 print those three as one JSON object a line\n"
    "\n"
    "For a source:\n"
    "  -D NAME=VALUE          replace a top-level Let\n"
    "  -I DIR                 also look here for included files\n"
    "  --lenient              step over the errors that the course's loader did\n"
    "\n"
    "Time:\n"
    "  -t T                   the frame to show, pick, list or start at (0)\n"
    "  --frames A:B[:STEP]    the frames to export (the scene's own, or 0:99)\n"
    "  --fps N                export N pictures a second (30)\n"
    "\n"
    "Picture:\n"
    "  --size WxH             in pixels (the scene's own)\n"
    "  --background R,G,B     each in 0..1 (the scene's own, or black)\n"
    "  --transparent          no background, in PNG, GIF, WebM or SVG\n"
    "  --samples N            antialiasing (the scene's own, or 1: off)\n"
    "  --boxes, --no-boxes    level boxes (the scene's choice, or on if flat)\n"
    "  --fit[=A:B]            frame the geometry of frames A to B (the scene's)\n"
    "  --orbit YAW,PITCH      turn the view, in degrees\n"
    "  --renderer NAME        opengl, cpu or auto (the CPU for a flat scene)\n"
    "  --threads N            how many draw, trace or encode (one for each core)\n"
    "  --panel, --no-panel    the element window (open for CS4451 scenes)\n"
    "\n"
    "Ray tracing:\n"
    "  --trace                shadows, mirrors and glass; an export needs no OpenGL\n"
    "  --depth N              the most bounces of a ray (4)\n"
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
    DEFAULT_DEPTH = 4,
    FIRST_LONG_CODE = 256 /* getopt_long returns this plus an index in the flags */
};

static const char letters[FLAG_COUNT] = {
    [FLAG_OUTPUT] = 'o', [FLAG_T] = 't', [FLAG_DEFINE] = 'D', [FLAG_INCLUDE] = 'I'};

/* Abbreviations that a release has taken, and that later options would make ambiguous. */
static const struct option abbreviations[] = {
    {"t", required_argument, NULL, FIRST_LONG_CODE + FLAG_T},
    {"l", no_argument, NULL, FIRST_LONG_CODE + FLAG_LIST}};

static void set_switch(struct options *options, size_t flag) {
    if (flag == FLAG_BOXES || flag == FLAG_NO_BOXES) {
        options->boxes = flag == FLAG_BOXES ? CHOICE_ON : CHOICE_OFF;
    } else if (flag == FLAG_PANEL || flag == FLAG_NO_PANEL) {
        options->panel = flag == FLAG_PANEL ? CHOICE_ON : CHOICE_OFF;
    } else if (flag == FLAG_LENIENT) {
        options->passed_on.items[options->passed_on.count++] = "--lenient";
    }
    options->exact |= flag == FLAG_EXACT;
    options->trace |= flag == FLAG_TRACE;
    options->transparent |= flag == FLAG_TRANSPARENT;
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

/* `code` is what getopt_long returned for an option that it knows. */
static size_t flag_of(int code) {
    size_t flag = 0;
    while (code != FIRST_LONG_CODE + (int)flag && code != letters[flag]) {
        flag++;
    }
    return flag;
}

/* `value` is NULL if absent. */
static bool take_flag(struct options *options, int code, const char *value) {
    size_t flag = flag_of(code);
    const struct flag *info = &flags[flag];
    const char *dashes = code < FIRST_LONG_CODE ? "-" : "--";
    const char letter[] = {letters[flag], '\0'};
    const char *name = code < FIRST_LONG_CODE ? letter : info->name;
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
        COMPLAIN("--%s takes no value", flags[optopt - FIRST_LONG_CODE].name);
    } else if (optopt != 0) {
        COMPLAIN("unknown option '-%c'; see sceneplay --help", optopt);
    } else {
        COMPLAIN("unknown option '%s'; see sceneplay --help", word);
    }
    return false;
}

static bool take_word(struct options *options, int code, char **argv) {
    if (code == FIRST_LONG_CODE + FLAG_FIT && optarg == NULL && argv[optind] != NULL &&
        flags_is_range(argv[optind])) {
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
    } else if ((options->rate != 0 || options->transparent) && options->command != COMMAND_EXPORT) {
        COMPLAIN("--%s is for what -o exports", options->transparent ? "transparent" : "fps");
    } else if (options->rate != 0 && options->has_frames && options->frames.step != 1) {
        COMPLAIN("give --fps or a STEP in --frames, not both");
    } else if (options->has_frames && options->has_t) {
        COMPLAIN("give -t or --frames, not both");
    } else if (options->has_depth && !options->trace && options->command == COMMAND_EXPORT) {
        COMPLAIN("--depth counts the bounces of traced rays; add --trace");
    } else {
        return true;
    }
    return false;
}

bool options_parse(struct options *options, int argc, char **argv) {
    *options = (struct options){.depth = DEFAULT_DEPTH};
    if (!ARRAY_RESERVE(&options->edits, (size_t)argc) ||
        !ARRAY_RESERVE(&options->passed_on, 2 * (size_t)argc)) {
        COMPLAIN("out of memory");
        return false;
    }
    struct option known[COUNT_OF(abbreviations) + FLAG_COUNT + 1] = {0};
    memcpy(known, abbreviations, sizeof abbreviations);
    for (size_t i = 0, count = COUNT_OF(abbreviations); i < FLAG_COUNT; i++) {
        int value = flags[i].take == NULL ? no_argument : required_argument;
        if (flags[i].name != NULL) {
            known[count++] =
                (struct option){flags[i].name, i == FLAG_FIT ? optional_argument : value, NULL,
                                FIRST_LONG_CODE + (int)i};
        }
    }
    bool valid = true;
    optind = 0;
    for (int code = 0;
         valid && (code = getopt_long(argc, argv, "-:o:t:D:I:h", known, NULL)) != -1;) {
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
    free(options->passed_on.items);
}
