/* The paths that a run looked at, each as it was just before: to keep an output from replacing
 * one, to list them for make, and to watch them. */
#ifndef COMPILER_CLI_INPUTS_H
#define COMPILER_CLI_INPUTS_H

#include "common/array.h"

#include <stdio.h>
#include <sys/stat.h>

/* Stands for standard input, which may have been redirected from a file. */
#define INPUTS_STDIN "/dev/stdin"

struct input {
    char *path;
    struct stat status; /* all zeros if nothing was there */
};

typedef ARRAY(struct input) input_list;

/* False if memory ran out. */
bool inputs_add(input_list *inputs, const char *path);

/* The input that `path` also names, by whatever link, or NULL. */
const char *inputs_find(const input_list *inputs, const char *path);

/* Writes "target: inputs", and an empty rule for each input, so that make survives its removal.
 * False, having written nothing, if make could not read one of the names. */
bool inputs_write_rule(const input_list *inputs, const char *target, FILE *stream);

void inputs_release(input_list *inputs);

#endif
