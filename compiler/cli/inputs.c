#include "compiler/cli/inputs.h"

#include <stdlib.h>
#include <string.h>

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

bool inputs_add(input_list *inputs, const char *path) {
    char *copy = strdup(path);
    if (copy == NULL || !ARRAY_PUSH(inputs, (struct input){copy, status_of(path)})) {
        free(copy);
        return false;
    }
    return true;
}

void inputs_release(input_list *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->items[i].path);
    }
    free(inputs->items);
    *inputs = (input_list){0};
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

const char *inputs_find(const input_list *inputs, const char *path) {
    struct stat status = status_of(path);
    for (size_t i = 0; S_ISREG(status.st_mode) && i < inputs->count; i++) {
        if (is_same_file(&inputs->items[i].status, &status)) {
            return inputs->items[i].path;
        }
    }
    return NULL;
}

/* ---- Make ---- */

static bool is_listed(const struct input *input) {
    return S_ISREG(input->status.st_mode) && strcmp(input->path, INPUTS_STDIN) != 0;
}

/* Make has no way to quote these. A name that ends in ')' is a member of an archive. */
static bool make_can_read(const char *name) {
    return strpbrk(name, "\n\r\t\\;|") == NULL && name[strlen(name) - 1] != ')';
}

/* Make drops any "./" before it looks at a name. */
static const char *skip_dot_folders(const char *name) {
    while (name[0] == '.' && name[1] == '/') {
        name += 1 + strspn(name + 1, "/");
    }
    return name;
}

/* An empty rule for a name such as .IGNORE would change how make works. */
static bool is_special_target(const char *name) {
    name = skip_dot_folders(name);
    return name[0] == '.' && name[1 + strspn(name + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")] == '\0';
}

static void write_character(char character, bool is_target, FILE *stream) {
    if (character == '=') {
        fputs("$(strip =)", stream);
        return;
    }
    if (character == '$') {
        putc('$', stream);
    } else if (strchr(" #:*?[", character) != NULL || (character == '%' && is_target)) {
        putc('\\', stream);
    }
    putc(character, stream);
}

/* Make takes a leading ~ for a home folder and trims blanks, whatever backslashes say. Such a
 * character goes in brackets, as a wildcard that matches only itself. */
static void write_name(const char *name, bool is_target, FILE *stream) {
    if (strcmp(name, "define") == 0 || strcmp(name, "undefine") == 0) {
        fputs("./", stream); /* these are keywords even after the colon */
    }
    const char *first = skip_dot_folders(name);
    for (; *name != '\0'; name++) {
        bool bracketed = (name == first && strchr("~\f\v", *name) != NULL) ||
                         (name[1] == '\0' && strchr(" \f\v", *name) != NULL);
        fputs(bracketed ? "[" : "", stream);
        write_character(*name, is_target, stream);
        fputs(bracketed ? "]" : "", stream);
    }
}

/* "&:" would end a list of grouped targets. */
static void write_target(const char *name, FILE *stream) {
    write_name(name, true, stream);
    fputs(name[strlen(name) - 1] == '&' ? " :" : ":", stream);
}

bool inputs_write_rule(const input_list *inputs, const char *target, FILE *stream) {
    bool readable = make_can_read(target);
    for (size_t i = 0; i < inputs->count; i++) {
        readable &= !is_listed(&inputs->items[i]) || make_can_read(inputs->items[i].path);
    }
    if (!readable) {
        return false;
    }
    write_target(target, stream);
    for (size_t i = 0; i < inputs->count; i++) {
        if (is_listed(&inputs->items[i])) {
            putc(' ', stream);
            write_name(inputs->items[i].path, false, stream);
        }
    }
    putc('\n', stream);
    for (size_t i = 1; i < inputs->count; i++) {
        if (is_listed(&inputs->items[i]) && !is_special_target(inputs->items[i].path)) {
            write_target(inputs->items[i].path, stream);
            putc('\n', stream);
        }
    }
    return true;
}
