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

static void write_name(const char *name, bool is_target, FILE *stream) {
    for (; *name != '\0'; name++) {
        if (*name == '=') {
            fputs("$(strip =)", stream);
            continue;
        }
        if (*name == '$') {
            putc('$', stream);
        } else if (strchr(" #:*?[", *name) != NULL || (*name == '%' && is_target)) {
            putc('\\', stream);
        }
        putc(*name, stream);
    }
}

bool inputs_write_rule(const input_list *inputs, const char *target, FILE *stream) {
    bool readable = make_can_read(target);
    for (size_t i = 0; i < inputs->count; i++) {
        readable &= !is_listed(&inputs->items[i]) || make_can_read(inputs->items[i].path);
    }
    if (!readable) {
        return false;
    }
    write_name(target, true, stream);
    putc(':', stream);
    for (size_t i = 0; i < inputs->count; i++) {
        if (is_listed(&inputs->items[i])) {
            putc(' ', stream);
            write_name(inputs->items[i].path, false, stream);
        }
    }
    putc('\n', stream);
    for (size_t i = 1; i < inputs->count; i++) {
        if (is_listed(&inputs->items[i])) {
            write_name(inputs->items[i].path, true, stream);
            fputs(":\n", stream);
        }
    }
    return true;
}
