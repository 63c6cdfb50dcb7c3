#include "compiler/cli/reformat.h"

#include "common/output.h"
#include "common/text.h"
#include "compiler/compile.h"
#include "compiler/formatter/formatter.h"
#include "format/limits.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct file {
    const struct command *command;
    struct reporter *reporter;
    const char *path;
    const char *name;
    struct heap heap;
    struct file_contents saved;
    struct formatted formatted;
};

static int read_saved(struct file *file, const struct file_reader *reader) {
    if (setjmp(*file->heap.escape) != 0) {
        return ENOMEM;
    }
    return reader->read(reader->context, file->path, FILE_SCENE, &file->heap, &file->saved);
}

/* The file may be the only copy, so the new one is on the disk before it takes the name. Renaming
 * needs no right to write to the file itself, so that is asked first. */
static bool replace(const char *path, const struct formatted *formatted) {
    struct output output;
    struct stat old;
    if (access(path, W_OK) != 0 || stat(path, &old) != 0 || !output_open(&output, path)) {
        return false;
    }
    int descriptor = fileno(output.stream);
    /* Only root may give a file away, but its owner may keep its group. */
    (void)!fchown(descriptor, geteuid() == 0 ? old.st_uid : (uid_t)-1, old.st_gid);
    fwrite(formatted->text, 1, formatted->size, output.stream);
    if (fflush(output.stream) != 0 || fsync(descriptor) != 0) {
        output_discard(&output);
        return false;
    }
    return output_commit(&output);
}

static uint32_t first_changed_line(const struct file *file) {
    const char *saved = file->saved.bytes;
    uint32_t line = 1;
    for (size_t i = 0; i < file->saved.size && i < file->formatted.size; i++) {
        if (saved[i] != file->formatted.text[i]) {
            break;
        }
        line += saved[i] == '\n';
    }
    return line;
}

/* As text it is the bare name, for a script to read. */
static void report_unformatted(const struct file *file) {
    if (file->reporter->format == REPORT_TEXT) {
        text_write_plain(stdout, file->name, strlen(file->name));
        putchar('\n');
        return;
    }
    struct diagnostic_sink sink = reporter_sink(file->reporter);
    sink.report(sink.context,
                &(struct diagnostic){
                    .code = DIAG_UNFORMATTED,
                    .severity = SEVERITY_ERROR,
                    .remark = {.message = "scenec --format would change this file, from this line",
                               .file = file->name,
                               .position = {first_changed_line(file), 1},
                               .end_column = 1}});
}

static enum exit_status deliver(const struct file *file) {
    const struct formatted *formatted = &file->formatted;
    bool checks = file->command->mode == COMMAND_CHECK;
    if (!checks && strcmp(file->path, "-") == 0) {
        fwrite(formatted->text, 1, formatted->size, stdout); /* main reports a failure */
        return STATUS_DONE;
    }
    if (formatted->size == file->saved.size &&
        memcmp(formatted->text, file->saved.bytes, formatted->size) == 0) {
        return STATUS_DONE;
    }
    if (checks) {
        report_unformatted(file);
        return STATUS_BAD_INPUT;
    }
    if (!replace(file->path, formatted)) {
        reporter_trouble(file->reporter, "cannot write %s: %s", file->name, strerror(errno));
        return STATUS_TROUBLE;
    }
    return STATUS_DONE;
}

static enum exit_status read_and_format(struct file *file, const struct file_reader *reader) {
    int failure = read_saved(file, reader);
    if (failure == EFBIG) {
        reporter_trouble(file->reporter, "%s is larger than the limit of %d bytes", file->name,
                         LIMIT_SOURCE_BYTES);
        return STATUS_BAD_INPUT;
    }
    if (failure != 0) {
        reporter_trouble(file->reporter, "cannot read %s: %s", file->name,
                         file_failure_text(failure));
        return STATUS_TROUBLE;
    }
    struct diagnostic_sink sink = reporter_sink(file->reporter);
    file->formatted = format_scene(file->name, file->saved.bytes, file->saved.size,
                                   &file->command->options, &sink);
    switch (file->formatted.outcome) {
    case FORMATTED:
        return deliver(file);
    case FORMATTED_FAULTY:
        return STATUS_BAD_INPUT;
    case FORMATTED_TOO_MANY_ERRORS:
        reporter_cut_short(file->reporter, file->name);
        return STATUS_BAD_INPUT;
    default:
        reporter_trouble(file->reporter, "out of memory while formatting %s", file->name);
        return STATUS_TROUBLE;
    }
}

enum exit_status reformat_file(const struct command *command, const char *path,
                               const struct file_reader *reader, struct reporter *reporter) {
    if (command->mode != COMMAND_CHECK && strcmp(path, "-") != 0 && output_is_stream(path)) {
        reporter_trouble(reporter, "cannot rewrite %s, which is no file; '--format -' is a filter",
                         path);
        return STATUS_TROUBLE;
    }
    jmp_buf escape;
    struct file file = {command, reporter, path, compile_scene_name(path), .heap.escape = &escape};
    enum exit_status status = read_and_format(&file, reader);
    free(file.formatted.text);
    heap_release(&file.heap);
    return status;
}
