#include "tests/support/in_memory.h"

#include "compiler/diagnostics/reporter.h"
#include "format/write.h"

#include <errno.h>
#include <string.h>

static int read_from_memory(void *context, const char *path, enum file_role role, struct heap *heap,
                            struct file_contents *contents) {
    const struct memory_files *files = context;
    for (size_t i = 0; role != FILE_FOLDER && i <= files->other_count; i++) {
        const struct memory_file *file = i == 0 ? &files->scene : &files->others[i - 1];
        if (strcmp(file->name, path) == 0) {
            char *bytes =
                memcpy(heap_resize(heap, NULL, file->size + 1, 1), file->bytes, file->size);
            bytes[file->size] = '\0';
            *contents = (struct file_contents){bytes, (uint32_t)file->size, {0, i}};
            return 0;
        }
    }
    return ENOENT;
}

struct file_reader memory_reader(struct memory_files *files) {
    return (struct file_reader){read_from_memory, files};
}

struct destination {
    FILE *stream;
    bool deflate;
    bool written;
};

static void write_tables(void *context, const struct fmt_tables *tables) {
    struct destination *destination = context;
    destination->written =
        fmt_write(tables, destination->deflate, destination->stream) == FMT_WRITTEN;
}

bool compile_in_memory(struct memory_files files, const struct compile_options *options,
                       FILE *binary, FILE *messages) {
    struct reporter reporter = {.text = messages};
    struct compile_host host = {memory_reader(&files), reporter_sink(&reporter)};
    struct destination destination = {binary, options->deflate, false};
    compile_scene(files.scene.name, options, &host, write_tables, &destination);
    return destination.written;
}
