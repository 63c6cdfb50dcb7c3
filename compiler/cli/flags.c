#include "compiler/cli/flags.h"

#include "compiler/diagnostics/suggest.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    OPERAND = 1, /* getopt's code for a word that is no option */
    OPTION_CHECK = 0x100,
    OPTION_DUMP,
    OPTION_FORMAT,
    OPTION_LSP,
    OPTION_VERSION,
    OPTION_WATCH,
    OPTION_INPUTS_FD,
    OPTION_LENIENT,
    OPTION_CONFINE,
    OPTION_VIEW,
    OPTION_LIGHT_NUMBERS,
    OPTION_FRAMES,
    OPTION_MAX_ERRORS,
    OPTION_MAX_INSTANCES,
    OPTION_DIAGNOSTICS,
    OPTION_COLOR
};

static const struct option long_options[] = {
    {"check", no_argument, NULL, OPTION_CHECK},
    {"dump", no_argument, NULL, OPTION_DUMP},
    {"format", no_argument, NULL, OPTION_FORMAT},
    {"lsp", no_argument, NULL, OPTION_LSP},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"watch", no_argument, NULL, OPTION_WATCH},
    {"inputs-fd", required_argument, NULL, OPTION_INPUTS_FD},
    {"output", required_argument, NULL, 'o'},
    {"lenient", no_argument, NULL, OPTION_LENIENT},
    {"confine", required_argument, NULL, OPTION_CONFINE},
    {"view", required_argument, NULL, OPTION_VIEW},
    {"light-numbers", required_argument, NULL, OPTION_LIGHT_NUMBERS},
    {"frames", required_argument, NULL, OPTION_FRAMES},
    {"max-errors", required_argument, NULL, OPTION_MAX_ERRORS},
    {"max-instances", required_argument, NULL, OPTION_MAX_INSTANCES},
    {"diagnostics", required_argument, NULL, OPTION_DIAGNOSTICS},
    {"color", required_argument, NULL, OPTION_COLOR},
    /* Abbreviations that a release has taken, and that later options would make ambiguous. */
    {"f", required_argument, NULL, OPTION_FRAMES},
    {"co", required_argument, NULL, OPTION_COLOR},
    {"m", required_argument, NULL, OPTION_MAX_ERRORS},
    {"ma", required_argument, NULL, OPTION_MAX_ERRORS},
    {"max", required_argument, NULL, OPTION_MAX_ERRORS},
    {"max-", required_argument, NULL, OPTION_MAX_ERRORS},
    {0}};

/* ---- Values ---- */

/* Finds `word` among choices such as "a|b|c", and gives its place. */
static bool choose(const char *option, const char *choices, const char *word, int *choice) {
    const char *at = choices;
    for (*choice = 0; *at != '\0'; ++*choice) {
        size_t size = strcspn(at, "|");
        if (strlen(word) == size && strncasecmp(at, word, size) == 0) {
            return true;
        }
        at += size + (at[size] == '|');
    }
    return REFUSE("%s takes %s, not '%s'", option, choices, word);
}

/* Reads a whole number that ends at `stop`, and gives what follows that; or NULL. */
static const char *read_whole(const char *text, char stop, long long *number) {
    char *end = NULL;
    *number = strtoll(text, &end, 10);
    bool sound = end != text && *end == stop && *number >= INT32_MIN && *number <= INT32_MAX;
    return sound ? end + 1 : NULL;
}

static bool set_frames(struct compile_options *options, const char *text) {
    long long first = 0;
    long long last = 0;
    const char *rest = read_whole(text, ':', &first);
    if (rest == NULL || read_whole(rest, '\0', &last) == NULL || first > last) {
        return REFUSE("--frames takes A:B, whole numbers with A <= B, not '%s'", text);
    }
    options->first_frame = first;
    options->frame_count = last - first + 1;
    return true;
}

static bool set_max_errors(struct compile_options *options, const char *text) {
    long long count = 0;
    if (read_whole(text, '\0', &count) == NULL || count < 0) {
        return REFUSE("--max-errors takes a whole number, from 0, not '%s'", text);
    }
    options->max_errors = (size_t)count;
    return true;
}

static bool set_max_instances(struct compile_options *options, const char *text) {
    long long count = 0;
    if (read_whole(text, '\0', &count) == NULL || count < 0) {
        return REFUSE("--max-instances takes a whole number from 0 to %d, not '%s'", INT32_MAX,
                      text);
    }
    options->has_max_instances = true;
    options->max_instances = (uint64_t)count;
    return true;
}

static bool set_inputs_descriptor(struct command *command, const char *text) {
    long long number = 0;
    if (read_whole(text, '\0', &number) == NULL || fcntl((int)number, F_GETFD) < 0) {
        return REFUSE("--inputs-fd takes the number of an open file descriptor, not '%s'", text);
    }
    command->inputs_descriptor = (int)number;
    return true;
}

static bool set_warning(struct compile_options *options, const char *text) {
    bool on = strncmp(text, "no-", 3) != 0;
    const char *name = on ? text : text + 3;
    if (strcmp(name, "error") == 0) {
        options->warnings_are_errors = on;
        return true;
    }
    bool promotes = strncmp(text, "error=", strlen("error=")) == 0;
    name += promotes ? strlen("error=") : 0;
    struct suggestion suggestion = suggestion_for(name, strlen(name));
    for (size_t code = 0; code < DIAG_CODE_COUNT; code++) {
        const struct diagnostic_info *info = &diagnostic_table[code];
        if (strcmp(name, info->code) == 0) {
            options->disabled[code] = !on;
            options->promoted[code] |= promotes;
            return info->severity == SEVERITY_WARNING || info->leniency != NULL ||
                   REFUSE("-W%s: '%s' is an error, not a warning", text, name);
        }
        suggestion_offer(&suggestion, info->code);
    }
    return suggestion.best == NULL ? REFUSE("-W%s: there is no such warning", text)
                                   : REFUSE("-W%s: there is no such warning; did you mean '%s'?",
                                            text, suggestion.best);
}

/* ---- Options ---- */

static bool set_mode(struct command *command, enum command_mode mode) {
    bool agrees = command->mode == COMMAND_COMPILE || command->mode == mode;
    command->mode = mode;
    return agrees || REFUSE("--check and --dump cannot be used together");
}

static bool set_rule_file(struct command *command, int argc, char **argv) {
    if (strcmp(optarg, "D") == 0) {
        command->rule_file =
            command->rule_file == NULL ? command->default_rule_file : command->rule_file;
    } else if (*optarg != 'F') {
        return REFUSE("unknown option '-M%s'; try --help", optarg);
    } else if (optarg[1] == '\0' && optind == argc) {
        return REFUSE("-MF needs a value");
    } else {
        command->rule_file = optarg[1] != '\0' ? optarg + 1 : argv[optind++];
    }
    return true;
}

static bool set_confinement(struct command *command, const char *folder) {
    struct stat status;
    if (realpath(folder, command->confined_to) == NULL || stat(folder, &status) != 0) {
        return REFUSE("--confine %s: %s", folder, strerror(errno));
    }
    return S_ISDIR(status.st_mode) || REFUSE("--confine takes a folder, and %s is none", folder);
}

static bool set_choice(struct command *command, int option) {
    int choice = 0;
    bool known = false;
    if (option == OPTION_VIEW) {
        known = choose("--view", "flat|3d", optarg, &choice);
        command->options.view = COMPILE_VIEW_FLAT + choice;
    } else if (option == OPTION_LIGHT_NUMBERS) {
        known = choose("--light-numbers", "berkeley|stanford", optarg, &choice);
        command->options.light_numbers = LIGHT_NUMBERS_BERKELEY + choice;
    } else if (option == OPTION_DIAGNOSTICS) {
        known = choose("--diagnostics", "text|json|sarif|github", optarg, &choice);
        command->reporter.format = choice;
    } else if (option == OPTION_COLOR) {
        known = choose("--color", "auto|always|never", optarg, &choice);
        command->reporter.color = choice == 0 ? text_wants_color() : choice == 1;
    } else {
        known = choose("-O", "0|1|2|3", optarg, &choice);
        command->options.unoptimized = choice == 0;
    }
    return known;
}

static bool set_option(struct command *command, int option, int argc, char **argv) {
    switch (option) {
    case OPERAND:
        return ARRAY_PUSH(&command->inputs, optarg) || REFUSE("out of memory");
    case 'I':
        return ARRAY_PUSH(&command->folders, optarg) || REFUSE("out of memory");
    case 'D':
        return strchr(optarg, '=') == NULL
                   ? REFUSE("-D takes NAME=VALUE, not '%s'", optarg)
                   : ARRAY_PUSH(&command->defines, optarg) || REFUSE("out of memory");
    case OPTION_MAX_INSTANCES:
        return set_max_instances(&command->options, optarg);
    case OPTION_CHECK:
    case OPTION_DUMP:
        return set_mode(command, option == OPTION_CHECK ? COMMAND_CHECK : COMMAND_DUMP);
    case 'o':
        command->output = optarg;
        return *optarg != '\0' || REFUSE("-o needs a file name");
    case 'M':
        return set_rule_file(command, argc, argv);
    case 'W':
        return set_warning(&command->options, optarg);
    case OPTION_CONFINE:
        return set_confinement(command, optarg);
    case OPTION_FRAMES:
        return set_frames(&command->options, optarg);
    case OPTION_MAX_ERRORS:
        return set_max_errors(&command->options, optarg);
    case 'w':
        return command->options.no_warnings = true;
    case 'z':
        return command->options.deflate = true;
    case OPTION_LENIENT:
        return command->options.lenient = true;
    case OPTION_INPUTS_FD:
        return set_inputs_descriptor(command, optarg);
    case OPTION_LSP:
        return command->serves = true;
    case OPTION_FORMAT:
        return command->formats = true;
    case OPTION_WATCH:
        return command->watch = true;
    case ':':
        return REFUSE("%s needs a value", argv[optind - 1]);
    case '?':
        return optopt > ' ' && optopt < OPTION_CHECK
                   ? REFUSE("unknown option '-%c'; try --help", optopt)
                   : REFUSE("unknown option '%s'; try --help", argv[optind - 1]);
    default:
        return set_choice(command, option);
    }
}

bool flags_read(struct command *command, int argc, char **argv) {
    for (int option = 0;
         (option = getopt_long(argc, argv, "-:ho:D:I:M:O:W:wz", long_options, NULL)) != -1;) {
        if (option == 'h' || option == OPTION_VERSION) {
            command->mode = option == 'h' ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        if (!set_option(command, option, argc, argv)) {
            return false;
        }
    }
    while (optind < argc) { /* after "--" */
        optarg = argv[optind++];
        if (!set_option(command, OPERAND, argc, argv)) {
            return false;
        }
    }
    return true;
}
