/* A scene's text, in either language. If it can be formatted, only its white space may change,
 * formatting it again may not, and it must compile to the same leaves. */
#include "common/text.h"
#include "compiler/formatter/formatter.h"
#include "runtime/scene.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/fixture.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct bytes {
    char *text;
    size_t size;
};

static void assert_same(struct bytes one, struct bytes other) {
    assert(one.size == other.size && memcmp(one.text, other.text, one.size) == 0);
    free(one.text);
    free(other.text);
}

/* Every byte but those that blanks are made of. */
static struct bytes ink_of(const char *text, size_t size) {
    struct bytes ink = {malloc(size + 1), 0};
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\0' || strchr(" \t\n\v\f\r\x1A\xC2\xA0\xEF\xBB\xBF", text[i]) == NULL) {
            ink.text[ink.size++] = text[i];
        }
    }
    return ink;
}

static bool describe_leaf(const scene_leaf *leaf, void *stream) {
    fprintf(stream, "%s %s %s %d %a", leaf->path, leaf->kind, leaf->element, leaf->lod,
            scene_leaf_opacity(leaf));
    fwrite(leaf->color, sizeof leaf->color, 1, stream);
    fwrite(leaf->matrix, sizeof leaf->matrix, 1, stream);
    return true;
}

static void describe_file(struct bytes binary, FILE *stream) {
    const scene_view_options options = {.width = 8, .height = 8, .max_nodes = 2000};
    scene_error error;
    scene_view *view = NULL;
    scene_file *file = scene_open_buffer(binary.text, binary.size, &error);
    assert(file != NULL);
    if (scene_view_create(file, &options, &view) == SCENE_OK) {
        scene_evaluate(view, 7.5);
        scene_visit_leaves(view, describe_leaf, stream);
        scene_view_destroy(view);
    }
    scene_close(file);
}

/* Whether it compiles, and then all that a list would say but for the lines. */
static struct bytes leaves_of(const char *text, size_t size, const struct compile_options *options,
                              FILE *messages) {
    struct memory_files files = {.scene = {"scene", text, size}};
    files.others = fixture_files(&files.other_count);
    struct bytes binary = {0};
    FILE *stream = open_memstream(&binary.text, &binary.size);
    bool compiled = compile_in_memory(files, options, stream, messages);
    fclose(stream);
    struct bytes leaves = {0};
    stream = open_memstream(&leaves.text, &leaves.size);
    fprintf(stream, "%d", compiled);
    if (compiled) {
        describe_file(binary, stream);
    }
    fclose(stream);
    free(binary.text);
    return leaves;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FILE *messages;
    if (messages == NULL) {
        text_init();
        messages = fopen("/dev/null", "we");
    }
    const struct compile_options options = {.lenient = size % 2 == 1,
                                            .has_max_instances = true,
                                            .max_instances = 200,
                                            .max_errors = 20};
    const char *text = (const char *)data;
    struct formatted once = format_scene("scene", text, size, &options, NULL);
    if (once.outcome != FORMATTED) {
        return 0;
    }
    assert_same(ink_of(text, size), ink_of(once.text, once.size));
    assert_same(leaves_of(text, size, &options, messages),
                leaves_of(once.text, once.size, &options, messages));
    struct formatted twice = format_scene("scene", once.text, once.size, &options, NULL);
    assert(twice.outcome == FORMATTED);
    assert_same((struct bytes){once.text, once.size}, (struct bytes){twice.text, twice.size});
    return 0;
}
