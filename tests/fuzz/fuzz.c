#include "tests/fuzz/fuzz.h"

#include "common/text.h"
#include "tests/support/exercise.h"

#include <stdlib.h>
#include <string.h>

static void open_and_exercise(const char *bytes, size_t size) {
    scene_error error;
    scene_file *file = scene_open_buffer(bytes, size, &error);
    if (file == NULL) {
        fprintf(stderr, "the compiler's output is %s\n", error.message);
        abort();
    }
    exercise_file(file);
    scene_close(file);
}

void fuzz_compile(struct memory_file scene, const struct memory_file *files, size_t file_count,
                  size_t choice) {
    static FILE *messages;
    if (messages == NULL) {
        text_init();
        messages = fopen("/dev/null", "we");
    }
    const struct compile_options options = {.lenient = choice % 2 == 1,
                                            .unoptimized = choice % 5 == 1,
                                            .frame_count = 2,
                                            .has_max_instances = true,
                                            .max_instances = 2000,
                                            .max_errors = 20};
    char *bytes = NULL;
    size_t size = 0;
    FILE *binary = open_memstream(&bytes, &size);
    bool compiled = compile_in_memory((struct memory_files){scene, files, file_count}, &options,
                                      binary, messages);
    fclose(binary);
    if (compiled) {
        open_and_exercise(bytes, size);
    }
    free(bytes);
}

void fuzz_model(struct memory_file model) {
    static const char pixel[58] = {
        'B', 'M', 58, [10] = 54, [14] = 40, [18] = 1, [22] = 1, [26] = 1, [28] = 24};
    static const char *const keys[7] = {
        "", "", "", "", "(material m)", "(fit 2)", "(fit {1 + t}) (morph \"twin\" {t})"};
    char text[128];
    snprintf(text, sizeof text, "(Material m) (Include s \"%s\" %s) (Render s)", model.name,
             keys[model.size % COUNT_OF(keys)]);
    const struct memory_file files[] = {
        model, {"twin", model.bytes, model.size}, {"a.bmp", pixel, sizeof pixel}};
    fuzz_compile((struct memory_file){"scene", text, strlen(text)}, files, COUNT_OF(files),
                 model.size);
}
