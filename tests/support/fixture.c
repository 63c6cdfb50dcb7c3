#include "tests/support/fixture.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    CELLS = FIXTURE_HILL_CELLS,
    HILL_BYTES = 8192
};

static void require(bool condition, const char *reason) {
    if (!condition) {
        fprintf(stderr, "fixture: %s\n", reason);
        abort();
    }
}

static void write_hill(char text[HILL_BYTES], double length, double height) {
    FILE *stream = fmemopen(text, HILL_BYTES, "w");
    require(stream != NULL, "out of memory");
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++) {
            double x = 2.0 * column / CELLS - 1;
            double y = 2.0 * row / CELLS - 1;
            fprintf(stream, "v %g %g %g\n", x, length * y, height * (1 - x * x - y * y));
        }
    }
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        int first = cell + cell / CELLS + 1;
        fprintf(stream, "f %d %d %d %d\n", first, first + 1, first + CELLS + 2, first + CELLS + 1);
    }
    fclose(stream);
}

const struct memory_file *fixture_files(size_t *count) {
    static char hill[HILL_BYTES];
    static char dale[HILL_BYTES];
    static struct memory_file files[] = {
        {"square.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n", 0},
        {"wide.obj", "v -3 -1 0\nv 3 -1 0\nv 3 1 0\nv -3 1 0\nf 1 2 3 4\n", 0},
        {"ell.obj", "v 1 0\nv 0 0\nv 0 1\nv -1 1\nv -1 -1\nv 1 -1\nf 1 2 3 4 5 6\n", 0},
        {"tetra.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n",
         0},
        {"wire.obj", "v -1 -1\nv 1 -1\nv 1 1\nv -1 1\nv 0 0\nl 1 3\nl 2 4\np 5\n", 0},
        {"arm.scd",
         "(Let reach 2) (Sphere hand (radius {t + 1})) (G arm (I hand (T reach 0))) (Render arm)",
         0},
        {"box.txt",
         "cube box 1 0 0\ngroup g\nrotateX 9\nbox\nwindow w\nsize 9 9\nlookat 0 0 5 0 0 "
         "0\nperspective 30 1 9\ng",
         0},
        {"hill.obj", hill, 0},
        {"dale.obj", dale, 0},
    };
    if (files[0].size == 0) {
        write_hill(hill, 1, 1);
        write_hill(dale, 2, -1);
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            files[i].size = strlen(files[i].bytes);
        }
    }
    *count = COUNT_OF(files);
    return files;
}

struct fixture_binary fixture_compile(const char *text, struct compile_options options) {
    struct fixture_binary binary = {0};
    char *messages = NULL;
    size_t messages_size = 0;
    FILE *binary_stream = open_memstream(&binary.bytes, &binary.size);
    FILE *message_stream = open_memstream(&messages, &messages_size);
    require(binary_stream != NULL && message_stream != NULL, "out of memory");
    text_init();
    struct memory_files files = {.scene = {"test", text, strlen(text)}};
    files.others = fixture_files(&files.other_count);
    bool compiled = compile_in_memory(files, &options, binary_stream, message_stream);
    fclose(binary_stream);
    fclose(message_stream);
    require(compiled, messages);
    free(messages);
    return binary;
}

scene_view *fixture_open(struct fixture_binary binary, scene_view_options options) {
    scene_error error = {0};
    scene_file *file = scene_open_buffer(binary.bytes, binary.size, &error);
    require(file != NULL, error.message);
    scene_view *view = NULL;
    scene_status status = scene_view_create(file, &options, &view);
    require(status == SCENE_OK, scene_status_text(status));
    return view;
}

scene_view *fixture_view(const char *text, scene_view_options options) {
    struct fixture_binary binary = fixture_compile(text, (struct compile_options){0});
    scene_view *view = fixture_open(binary, options);
    free(binary.bytes);
    return view;
}

void fixture_close(scene_view *view) {
    scene_file *file = (scene_file *)view->file;
    scene_view_destroy(view);
    scene_close(file);
}

element_id fixture_find(const struct fmt_tables *tables, const char *name) {
    struct name_index index;
    element_list found = {0};
    bool done = name_index_init(&index, tables) && elements_find(&index, name, &found);
    element_id first = done && found.count > 0 ? found.items[0] : FMT_NONE;
    name_index_free(&index);
    free(found.items);
    return first;
}

element_id fixture_element(const scene_view *view, const char *name) {
    element_id element = fixture_find(view->tables, name);
    require(element != FMT_NONE, name);
    return element;
}
