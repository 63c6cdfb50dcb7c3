/* Runs the compiler on files that are held in memory, with nothing read from the disk. */
#ifndef TESTS_SUPPORT_IN_MEMORY_H
#define TESTS_SUPPORT_IN_MEMORY_H

#include "compiler/compile.h"

#include <stdio.h>

struct memory_file {
    const char *name;
    const void *bytes;
    size_t size;
};

/* A scene, and the files that it may name. */
struct memory_files {
    struct memory_file scene;
    const struct memory_file *others;
    size_t other_count;
};

struct file_reader memory_reader(struct memory_files *files);

/* Writes the compiled file to `binary`, and diagnostics as text to `messages`. False after an
 * error. */
bool compile_in_memory(struct memory_files files, const struct compile_options *options,
                       FILE *binary, FILE *messages);

#endif
